#pragma once

#include "core/games/placement/survey.hpp"
#include "core/games/proof_game.hpp"
#include "core/search/job.hpp"

namespace inarow {

/// The answer for the side to move, and the attack that gave it.
template <BitWord Word>
struct SettledAttack {
  Attack<Word> attack;
  ProofAnswer answer;
};

/// An attack also fails if it fails against blocking alone, or if the defender's own attack wins.
/// Either can be far easier to show, so they take turns with it, for ever more nodes.
using OtherAttacks = Technique<"other_attacks">;

/// Whether the side to move reaches `target`, by `prover.solve(attack, job)`.
template <class Game, class Word = typename Game::Word>
SettledAttack<Word> settle_attack(const Game& game, auto& prover, const Board& board, Score target,
                                  Job& job) {
  const auto attack = Attack<Word>::of(board, target);
  if (attack.is_timed() || !game.uses(OtherAttacks{})) return {attack, prover.solve(attack, job)};

  // Two guesses: whether the attacker's lines are few enough to block them all, as they are on 8x8
  // with k = 5 and are not on 5x5 with k = 4; and whether it is ahead, counting the move as a
  // tenth.
  Survey<Word> survey(game.map(), attack);
  survey.weigh();
  const bool is_sparse = survey.potential * 17 < survey.kWhole * count(attack.empty());
  const bool leads = survey.potential * (attack.attacker_moves ? 11 : 10) >=
                     survey.defence * (attack.attacker_moves ? 10 : 11);
  struct Approach {
    Attack<Word> attack;
    bool wants_win;  // what its attacker must do, to settle it
    int priority;
    bool is_spent = false;
  };
  std::array<Approach, 3> approaches{
      {{attack, true, leads ? 8 : 2},
       {attack.blocking_only(), false, is_sparse ? 128 : 1},
       {Attack<Word>::of(board, target.to_refute()), true, leads ? 1 : 8}}};
  auto& [itself, by_blocking, by_counter] = approaches;
  for (std::uint64_t nodes = 32; !by_blocking.is_spent || !by_counter.is_spent; nodes *= 2) {
    for (Approach& each : approaches) {
      if (each.is_spent) continue;
      const auto answer =
          job.try_within(nodes * each.priority, [&] { return prover.solve(each.attack, job); });
      if (!answer) continue;
      if (&each == &itself || (answer->succeeds == each.attack.attacker_moves) == each.wants_win) {
        return {each.attack, *answer};
      }
      each.is_spent = true;
    }
  }
  return {attack, prover.solve(attack, job)};
}

}  // namespace inarow
