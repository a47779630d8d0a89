#pragma once

#include <vector>

#include "core/games/placement/estimates.hpp"
#include "core/games/placement/forcing.hpp"

namespace inarow {

/// The searches for forcing wins of one analysed position. Lines are counted only if one is needed.
template <BitWord Word>
class ForcingTests {  // NOLINT(cppcoreguidelines-pro-type-member-init): counted when needed
 public:
  ForcingTests(const LineMap<Word>& map, const LineAnalysis<Word>& analysis)
      : search(map), map_(map), analysis_(analysis) {}

  /// Requires: the attacker has no threat.
  bool attacker_wins(int steps) {
    return can_force(analysis_.attacking) && search.wins(counted_.view(), steps);
  }

  /// Those `moves` of the side to move that are not seen to lose. Requires: there is no threat.
  Word moves_left(Word moves, int steps, int steps_a_move) {
    const bool is_attack = analysis_.attack.attacker_moves;
    if (!can_force(is_attack ? analysis_.defending : analysis_.attacking)) return moves;
    const auto view = is_attack ? counted_.reversed() : counted_.view();
    return search.defences(view, moves, steps, steps_a_move, [] {}).value_or(moves);
  }

  ForcingSearch<Word> search;

 private:
  bool can_force(const LiveLines<Word>& lines) {
    if (map_.k() > LineCounts<Word>::kLongest || lines.forcing_moves() == 0) return false;
    if (!std::exchange(is_counted_, true)) counted_.set_to(map_, analysis_.attack);
    return true;
  }

  const LineMap<Word>& map_;
  const LineAnalysis<Word>& analysis_;
  CountedAttack<Word> counted_;
  bool is_counted_ = false;
};

/// The attacker wins by threats alone. It also shows the defender which moves can matter: see
/// AttackGame.
struct Forcing : PruningRule {
  static constexpr const char* kName = "forcing";

  template <BitWord Word>
  static std::optional<bool> settle(const LineAnalysis<Word>& /*analysis*/, auto& node,
                                    ForcingTests<Word>& forcing, const HeuristicWeights& weights) {
    if (!forcing.attacker_wins(setting_of(weights.forcing_steps))) return std::nullopt;
    if (node.first_move == 0) node.first_move = bit<Word>(forcing.search.move(0));
    return true;
  }
};

/// An attack fails after any move that lets the defender win by threats alone. If a pass would,
/// then so does every move outside the zone of that win.
struct CounterForcing : PruningRule {
  static constexpr const char* kName = "counter_forcing";

  template <BitWord Word>
  static std::optional<bool> settle(const LineAnalysis<Word>& /*analysis*/, auto& node,
                                    ForcingTests<Word>& forcing, const HeuristicWeights& weights) {
    const int steps = setting_of(weights.reply_steps);
    return node.keep_only(forcing.moves_left(node.moves, steps, steps));
  }
};

/// Moves with which the side to move wins by threats alone, if any are found and none wins at once.
template <BitWord Word>
std::vector<Move> win_by_threats(const LineMap<Word>& map, const Board& board) {
  // Far more than the search gives itself, since each such win shortens a proof.
  constexpr int kPatientSteps = 1 << 12;
  const LineAnalysis<Word> analysis(map, AttackPosition<Word>::of(board, Score{1}));
  ForcingTests<Word> forcing(map, analysis);
  std::vector<Move> moves;
  if (analysis.attacking.threats() != 0 || !forcing.attacker_wins(kPatientSteps)) return moves;
  for (int index = 0; index < forcing.search.length(); ++index)
    moves.push_back({forcing.search.move(index)});
  return moves;
}

}  // namespace inarow
