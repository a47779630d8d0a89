#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/search/estimate.hpp"
#include "core/search/job.hpp"
#include "core/search/mtd.hpp"
#include "engine/algorithms.hpp"
#include "parallel/workers.hpp"

namespace inarow {

/// One search on one type of bitboard, behind the only virtual calls of a solve.
class Backend {
 public:
  virtual ~Backend() = default;

  /// What is known of an unfinished position without any search.
  virtual Bounds bounds(const Board& board) const = 0;

  /// The next score to test on the way to an exact one. The usual choice is MTD(f)'s.
  virtual Score next_target(Bounds known, int empty_cells) const {
    return inarow::next_target(known, empty_cells);
  }

  /// The score, clamped to the window. For `Root::null_windows`, the window is two scores wide and
  /// within `bounds`. May be called from several threads at once.
  virtual Score search(const Board& board, Bounds window, Job& job) = 0;

  virtual double table_fill() const = 0;
  virtual void clear() = 0;
};

/// For a backend that reports facts to its job and takes them back, so that its search can be
/// resumed from a store, or split among machines.
class Resumable {
 public:
  virtual ~Resumable() = default;

  /// The moves that may reach `target`, in the order of its own search.
  /// Requires: `target` is within `bounds`, and above the lower one.
  virtual std::vector<Move> candidates(const Board& board, Score target) const = 0;

  /// How many facts it is worth learning.
  virtual std::size_t room_for_facts() const = 0;
  virtual void learn(const Fact& fact) = 0;
};

/// For a backend that can guess at the cost of a search. Once under way, its searches also tell
/// their job how many nodes each answer would still take.
class Estimator {
 public:
  virtual ~Estimator() = default;

  /// A guess at each move that may reach `target`, or at none if that needs no search.
  /// Requires: `target` is within `bounds`, and above the lower one.
  virtual std::vector<std::pair<Move, Estimate>> estimates(const Board& board,
                                                           Score target) const = 0;
};

/// For a backend that knows by which move its answers hold.
class MoveSource {
 public:
  virtual ~MoveSource() = default;

  /// A move that reaches `target`, unless any will do. Requires: `target` is not above `bounds`.
  virtual std::optional<Move> proved_move(const Board& board, Score target, Job& job) = 0;

  /// The first move of a win that loses no time, if one shows with hardly any search.
  /// Requires: no move wins at once.
  virtual std::optional<Move> quick_win(const Board& board) const = 0;
};

/// What a backend is built from.
struct Setup {
  Rules rules;
  const AlgorithmInfo& algorithm;
  std::size_t memory;
  Workers& workers;
  std::vector<std::string_view> switched_off;
  bool is_ablation;  ///< Its switches are tested at run time, even if none is off.

  /// The memory allowed, or less if a table of all the game's positions is smaller.
  /// Throws LimitError if the process cannot have that much.
  std::size_t table_bytes(std::size_t bytes_per_entry) const;
};

using BackendFactory = std::function<std::unique_ptr<Backend>(const Setup&)>;

}  // namespace inarow
