#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <vector>

#include "engine/engine.hpp"

namespace inarow::calls {

class Busy : public std::runtime_error {
 public:
  Busy() : runtime_error("busy: other searches are running; try again in a moment") {}
};

/// The few solvers that long searches share, so that their tables stay within the memory allowed.
class SolverPool {
 public:
  /// The `slots` share the options' memory. With none, every long search is Busy. `book` may be
  /// null.
  SolverPool(const EngineOptions& options, int slots, std::shared_ptr<FactSource> book);

  /// A solver for as long as the pointer lives. That of a tiny game is its own, and never waits.
  /// Throws Busy.
  std::shared_ptr<Engine> borrow(const Rules& rules);

  /// A small solver of its own, if the book has the score of every move here. Otherwise null.
  std::shared_ptr<Engine> book_solver(const Board& board) const;

 private:
  struct Slot {
    bool is_taken = false;
    std::optional<Rules> rules;
    std::optional<Engine> solver;
  };

  Slot* free_slot(const Rules& rules);

  EngineOptions options_;
  std::shared_ptr<FactSource> book_;
  std::mutex mutex_;
  std::condition_variable slot_freed_;
  int waiting_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace inarow::calls
