#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "board.hpp"
#include "errors.hpp"
#include "solution.hpp"
#include "solver_options.hpp"

namespace inarow {

/// A guess at the work that is left until the score is known.
struct Forecast {
  double share_done;  ///< From 0 to 1.
  double least_seconds;
  double most_seconds;
  bool is_of_one_step;  ///< It is only of this step towards the score, and several may follow.
};

struct Progress {
  Bounds bounds;
  std::uint64_t nodes = 0;
  double seconds = 0;
  double table_fill = 0;               ///< From 0 to 1.
  std::optional<Forecast> forecast{};  ///< Nothing if the search cannot tell.
};

/// How much a solve works out. Each level includes those before it, and costs more.
enum class Detail {
  score,
  best_move,
  winning_line,  ///< No line for a draw, and of any other only as much as is soon found.
  line,
};

struct Request {
  bool weak = false;  ///< Ask only for win, draw or loss, scored 1, 0 and -1.
  Detail detail = Detail::best_move;
  std::optional<double> time_limit{};            ///< In seconds.
  const std::atomic<bool>* interrupt = nullptr;  ///< The search ends soon after this is set.
  /// Called about four times a second, from any of the searching threads but one at a time.
  std::function<void(const Progress&)> on_progress{};
  bool profile = false;
};

/// An exact solver for one game. It keeps its tables from one position to the next. `solve` and
/// `analyze` may be called from several threads at once.
class Solver {
 public:
  /// Throws InputError for bad rules or options, and LimitError if the memory cannot be had.
  explicit Solver(const Rules& rules, const SolverOptions& options = {});

  /// It also looks proved results up in a store, and keeps them there, unless the path is empty.
  /// One that cannot be written is only read. Any call may then throw InputError if the store is
  /// damaged, and LimitError if the disk is full or another program keeps it locked.
  Solver(const Rules& rules, const SolverOptions& options, const std::string& store);

  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// Both throw InputError for a board of another game.
  Solution solve(const Board& board, const Request& request = {});
  Solution analyze(const Board& board, const Request& request = {});

  /// An item of a batch runs on one of the solver's threads, and returns the step that delivers its
  /// result. Deliveries run one at a time, in the order of the items, as early as they can.
  using BatchItem = std::function<std::function<void()>()>;

  /// Spreads items over the solver's threads until `next` gives an empty one. Threads that have no
  /// item help with the searches that are still running.
  void run_batch(const std::function<BatchItem()>& next);

  /// Writes to the store, if there is one, what it does not hold yet. That also happens as a search
  /// goes and when the solver ends, but only here is a last failure reported.
  void save();

  /// Forgets all results but the store's. Requires: no search is running.
  void clear();

  int threads() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace inarow
