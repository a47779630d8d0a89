#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "core/fact.hpp"
#include "core/search/estimate.hpp"

namespace inarow::cluster {

/// The open subproblems at the top of some proofs. Each asks whether the side to move reaches a
/// target. It is a job until it proves too large, and is then split into one for each move.
///
/// As on threads, proof numbers say which move to work on, so a doubtful one is never finished.
/// But two ranks share no table and cannot help each other with one job, so the search is best
/// first, and a free rank takes the job that is likeliest to be needed.
class ProofTop {
 public:
  struct Subproblem {
    Board board;
    Score target;
    PackedBoard image;  ///< The same for its whole class.
    Estimate last_move;
    bool is_root = false;
    std::vector<Subproblem*> parents{};
    std::vector<Subproblem*>
        children{};  ///< Those still open, the cheapest way to settle it first.
    int worker = 0;  ///< The rank that has it, or 0.
    std::uint64_t nodes = 0;

    /// The proof and disproof numbers, in nodes, and the chance that the answer is yes.
    double to_reach = last_move.price_of_refutation();
    double to_miss = last_move.price_of_proof();
    double reaching = 1 / (1 + about_exp2(last_move.odds));

    // Marks of `most_needed`, which numbers its calls.
    std::uint64_t crowded_in = 0;
    std::uint64_t seen_in = 0;
    double need = 0;
  };

  struct Hooks {
    std::function<void(const Subproblem&, bool reached)> on_settled;
    std::function<void(int worker)> on_needless;
  };

  ProofTop(const Rules& rules, Hooks hooks) : classes_(rules), hooks_(std::move(hooks)) {}

  std::size_t roots() const { return roots_.size(); }

  /// Requires: no root asks the same.
  Subproblem& add_root(const Board& board, Score target);

  /// Requires: there are moves, and no other could reach the target.
  void split(Subproblem& subproblem, std::span<const std::pair<Move, Estimate>> moves);

  /// Takes it out, with all that this settles or makes needless.
  void settle(Subproblem& subproblem, bool reached);

  /// Of the jobs that nobody has, the one that is likeliest to be needed. Null ones in `under_way`
  /// are passed over.
  Subproblem* most_needed(std::span<Subproblem* const> under_way);

 private:
  /// Parents come after their children.
  struct Key {
    int empty_cells;
    PackedBoard image;
    Score target;

    // NOLINTNEXTLINE(modernize-use-nullptr)
    friend auto operator<=>(const Key&, const Key&) = default;
  };

  struct Choice {
    Subproblem* subproblem = nullptr;
    double need = 0;
  };

  static Key key_of(const Subproblem& subproblem) {
    return {subproblem.board.empty_cells(), subproblem.image, subproblem.target};
  }
  Subproblem& goal_for(const Board& board, Score target, Estimate last_move);
  void remove(Subproblem& subproblem);
  void update();
  void choose(Subproblem& subproblem, double need, Choice& best);

  SymmetryClasses classes_;
  Hooks hooks_;
  std::map<Key, Subproblem> subproblems_;
  std::vector<Subproblem*> roots_;
  std::map<Key, std::optional<bool>> changed_;  // with the answer, if that is the change
  std::uint64_t choices_ = 0;
};

}  // namespace inarow::cluster
