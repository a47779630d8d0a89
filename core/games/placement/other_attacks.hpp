#pragma once

#include "core/games/placement/line_analysis.hpp"
#include "core/games/placement/line_counts.hpp"
#include "core/games/proof_game.hpp"
#include "core/search/job.hpp"

namespace inarow {

/// The answer for the side to move, and the attack that gave it.
template <BitWord Word>
struct SettledAttack {
  AttackPosition<Word> attack;
  ProofAnswer answer;
  bool is_by_threats = false;  ///< Then the answer's `child` is a cell.
};

/// An attack also fails if it fails against blocking alone, or if the defender's own attack wins.
/// Either can be far easier to show, so they take turns with it, for ever more nodes.
using OtherAttacks = Technique<"other_attacks">;

/// On an open board, the search in threats/ takes turns too, for both sides. Only its wins count.
using OpenBoardThreats = Technique<"threats">;

/// With shorter lines every move is a threat, and that search has nothing to leave out.
constexpr bool has_open_board(const Rules& rules) {
  return rules.k >= 5 && rules.k <= LineCounts<Uint256>::kLongest &&
         std::min(rules.width, rules.height) >= rules.k + 2;
}

/// Under `exact` the attacker may have a line that is too long, which blocking alone would count.
template <BitWord Word>
bool has_overline(const LineMap<Word>& map, const AttackPosition<Word>& attack) {
  const auto is_whole = [&](const Word& line) { return (line & ~attack.attacker_stones()) == 0; };
  return map.is_exact() && std::ranges::any_of(map.all(), is_whole);
}

/// Whether the side to move reaches `target`, by `prover.solve(attack, job)` and
/// `by_threats(attack)`.
template <class Game, class Word = typename Game::Word>
SettledAttack<Word> settle_attack(const Game& game, auto& prover, const auto& by_threats,
                                  const Board& board, Score target, Job& job) {
  const auto attack = AttackPosition<Word>::of(board, target);
  if (attack.is_timed() || !game.uses(OtherAttacks{})) return {attack, prover.solve(attack, job)};

  // Two guesses: whether the attacker's lines are few enough to block them all, as they are on 8x8
  // with k = 5 and are not on 5x5 with k = 4; and whether it is ahead, counting the move as a
  // tenth.
  LineAnalysis<Word> analysis(game.map(), attack);
  analysis.weigh();
  const bool is_sparse = analysis.potential * 17 < analysis.kWhole * count(attack.empty());
  const bool leads = analysis.potential * (attack.attacker_moves ? 11 : 10) >=
                     analysis.defence * (attack.attacker_moves ? 10 : 11);
  struct Approach {
    AttackPosition<Word> attack;
    bool wants_win;  // what its attacker must do, to settle it
    int priority;
    bool is_by_threats = false;
    bool is_spent = false;
  };
  const auto counter = AttackPosition<Word>::of(board, target.to_refute());
  const bool is_open = has_open_board(board.rules()) && game.uses(OpenBoardThreats{});
  const auto by_threats_for = [&](const AttackPosition<Word>& each, bool is_ahead,
                                  std::uint32_t potential) {
    // A node of the other search costs far more in a wide word.
    const int priority = (sizeof(Word) > sizeof(Uint128) ? 256 : 16) * (is_ahead ? 8 : 1);
    // The empty boards that are known to be drawn have less.
    const bool is_hopeless = potential < 4 * analysis.kWhole;
    return Approach{each, true, priority, true, !is_open || is_hopeless};
  };
  std::array<Approach, 5> approaches{{by_threats_for(attack, leads, analysis.potential),
                                      by_threats_for(counter, !leads, analysis.defence),
                                      {attack, true, leads ? 8 : 2},
                                      {attack.blocking_only(), false, is_sparse ? 128 : 1, false,
                                       has_overline(game.map(), attack)},
                                      {counter, true, leads ? 1 : 8}}};
  const Approach& itself = approaches[2];
  const auto is_live = [](const Approach& each) { return !each.is_spent; };
  const bool tries_threats = is_live(approaches[0]) || is_live(approaches[1]);
  for (std::uint64_t nodes = tries_threats ? 1 : 32; std::ranges::count_if(approaches, is_live) > 1;
       nodes *= 2) {
    for (Approach& each : approaches) {
      // A turn takes a thousand nodes at least, so the dear searches sit most small ones out.
      const bool sits_out =
          tries_threats && !each.is_by_threats && nodes != 8 && nodes * each.priority <= 1024;
      if (each.is_spent || sits_out) continue;
      const auto answer = job.try_within(nodes * each.priority, [&] {
        return each.is_by_threats ? by_threats(each.attack) : prover.solve(each.attack, job);
      });
      if (!answer) continue;
      if (&each == &itself || (answer->succeeds == each.attack.attacker_moves) == each.wants_win) {
        return {each.attack, *answer, each.is_by_threats};
      }
      each.is_spent = true;
    }
  }
  return {attack, prover.solve(attack, job)};
}

}  // namespace inarow
