#pragma once

#include <functional>
#include <list>
#include <set>
#include <vector>

#include "core/fact.hpp"

namespace inarow::cluster {

/// The open goals at the top of some proofs. Each asks whether the side to move reaches a
/// target. It is a job until it proves too large, and is then split into one for each move.
class ProofTop {
 public:
  struct Goal {
    Board board;
    Score target;
    PackedBoard image;  ///< The same for its whole class.
    Goal* parent;
    double cutting;  ///< The chance that its move settles the parent, if no earlier one has.
    std::list<Goal> children{};  ///< Those still open, the likeliest to settle it first.
    int worker = 0;              ///< The rank that has it, or 0.
    std::uint64_t nodes = 0;
    double reaching = 0;  ///< The chance that the answer is yes.
  };

  struct Hooks {
    std::function<void(const Goal&, bool reached)> on_settled;
    std::function<void(int worker)> on_needless;
  };

  ProofTop(const Rules& rules, Hooks hooks) : classes_(rules), hooks_(std::move(hooks)) {}

  std::size_t roots() const { return roots_.size(); }
  Goal& add_root(const Board& board, Score target);

  /// Requires: there are moves, and no other could reach the target.
  void split(Goal& goal, const std::vector<Move>& moves);

  /// Takes it out, with all that this settles or makes needless.
  void settle(Goal& goal, bool reached);

  /// Of the jobs that nobody has, the one that is likeliest to be needed.
  Goal* most_needed();

 private:
  struct Choice {
    Goal* goal = nullptr;
    double need = -1;
  };

  Goal goal_for(const Board& board, Score target, Goal* parent, double cutting) const;
  void assess(Goal& goal);
  void choose(Goal& goal, double need, Choice& best) const;
  void abandon(const Goal& goal) const;

  SymmetryClasses classes_;
  Hooks hooks_;
  std::list<Goal> roots_;
  std::set<std::pair<PackedBoard, Score>> under_way_;
};

}  // namespace inarow::cluster
