#pragma once

#include "core/games/placement/attack_plan.hpp"
#include "core/games/placement/defence_step.hpp"
#include "core/search/job.hpp"
#include "inarow/board.hpp"

namespace inarow {

/// What the backend of free placement offers to the prover: whole strategies, which spare a proof
/// most of its lemmas.
class StrategySource {
 public:
  virtual ~StrategySource() = default;

  /// Moves that win by threats alone, if any are found and no move wins at once.
  virtual std::vector<Move> win_by_threats(const Board& board) const = 0;

  /// Whether it also finds wins in which some threats are not yet of a line.
  virtual bool plans_attacks() const = 0;

  /// Such a win, if one is soon found: for the side to move, or for the other after a pass.
  /// Requires: it `plans_attacks`.
  virtual std::optional<AttackPlan> plan_attack(const Board& board, bool after_pass, Job& job) = 0;

  /// Gives the steps that keep the side to move from winning. Under `exact` they must do so by
  /// blocking alone, and it is false if none do. Requires: the side does not win.
  virtual bool walk_defence(const Board& board, Job& job, const DefenceSink& sink) = 0;
};

}  // namespace inarow
