#pragma once

#include <mutex>

#include "core/games/technique.hpp"
#include "engine/backend.hpp"
#include "engine/backends/placement/open_board_source.hpp"
#include "engine/facts.hpp"
#include "inarow/solver.hpp"

namespace inarow {

/// SolverOptions, and what only this project's own programs ask for.
struct EngineOptions {
  std::string_view algorithm = "best";  ///< The name of one of `algorithms`.
  int threads = 0;
  std::size_t memory = 0;
  /// The techniques to do without, which may be none.
  std::optional<std::vector<std::string_view>> switched_off{};
  BackendFactory make_backend{};         ///< In place of the family's.
  std::uint64_t least_stored_nodes = 0;  ///< For a result on the way to an answer.
};

/// What stands behind a Solver, and the one way in for the rest of this project. Beyond a Solver's
/// calls it offers the steps of a solve, of which proofs, books and clusters are made.
class Engine {
 public:
  using BatchItem = Solver::BatchItem;

  explicit Engine(const Rules& rules, const EngineOptions& options = {},
                  std::shared_ptr<FactStore> store = nullptr);

  /// From now on it answers from the store where it can, and adds to it its answers and the costly
  /// results on the way. Requires: no search is running.
  void use_store(std::shared_ptr<FactStore> store);

  /// From now on it answers from the book where it can. Requires: no search is running.
  void use_book(std::shared_ptr<FactSource> book);

  /// Throws InputError if the board is of another.
  void need_own_game(const Board& board) const;

  Solution solve(const Board& board, const Request& request = {});
  Solution analyze(const Board& board, const Request& request = {});
  void run_batch(const std::function<BatchItem()>& next);
  void save();
  void clear();

  /// A batch of `work(item)` for each item, which returns the step that delivers its result.
  void run_each(const auto& items, const auto& work) {
    run_batch([&, next = items.begin()]() mutable -> BatchItem {
      if (next == items.end()) return nullptr;
      return [&work, item = next++] { return work(*item); };
    });
  }

  /// The result of `work`, on a stack that is large enough for this game. `solve`, `analyze` and
  /// batches see to that themselves. Any other step of a search must be inside such a call.
  auto with_enough_stack(const auto& work) const {
    return with_stack(stack_bytes_for(rules_.cells()), work);
  }

  bool has_store() const { return !stores_.empty(); }
  int threads() const { return workers_.count(); }
  std::size_t memory() const { return memory_; }  ///< The most that the tables take.
  const Rules& rules() const { return rules_; }
  const AlgorithmInfo& algorithm() const { return algorithm_; }

  /// False for a game that only the general search serves.
  bool is_tuned() const { return is_tuned_; }

  /// Those that its search has, whether they are on or off.
  std::span<const TechniqueInfo> techniques() const { return techniques_; }

  // These are the backend's, with what the sources know. A finished board has its score for bounds.
  Bounds bounds(const Board& board) const;
  Score next_target(Bounds known, int empty_cells) const;
  Score search(const Board& board, Bounds window, Job& job);
  std::optional<Move> proved_move(const Board& board, Score target, Job& job);
  double table_fill() const { return backend_->table_fill(); }

  /// Adds an answer to the stores.
  void keep(const Board& board, Bounds proved, std::uint64_t nodes);

  /// The backend as one of the interfaces that it may have. Null if it is no such thing.
  template <class Interface>
  Interface* backend_as() const {
    return dynamic_cast<Interface*>(backend_.get());
  }
  Resumable* resumable() const { return backend_as<Resumable>(); }
  const Estimator* estimator() const { return estimator_; }
  OpenBoardSource* open_board() const { return open_board_; }  ///< Null on any other board.

 private:
  void recall();

  Rules rules_;
  const AlgorithmInfo& algorithm_;
  std::uint64_t least_stored_nodes_;
  std::size_t memory_;
  Workers workers_;
  std::unique_ptr<Backend> backend_;
  const Estimator* estimator_ = nullptr;   // asked for in every solve, and a cast is slow
  OpenBoardSource* open_board_ = nullptr;  // likewise
  bool is_tuned_ = true;
  std::span<const TechniqueInfo> techniques_;
  std::vector<std::shared_ptr<FactStore>> stores_;
  std::vector<std::shared_ptr<FactSource>> sources_;  // the stores, and any book
  std::mutex recalling_;
  std::size_t stores_recalled_ = 0;
};

}  // namespace inarow
