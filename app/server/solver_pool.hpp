#pragma once

#include <array>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "engine/engine.hpp"

namespace inarow::server {

class Busy : public std::runtime_error {
 public:
  Busy() : runtime_error("busy: other searches are running; try again in a moment") {}
};

/// The few solvers that long searches share, so that their tables stay within the memory allowed.
class SolverPool {
 public:
  explicit SolverPool(const EngineOptions& options);

  /// A solver for as long as the pointer lives. That of a tiny game is its own, and never waits.
  /// Throws Busy.
  std::shared_ptr<Engine> borrow(const Rules& rules);

 private:
  struct Slot {
    bool is_taken = false;
    std::optional<Rules> rules;
    std::optional<Engine> solver;
  };

  Slot* free_slot(const Rules& rules);

  EngineOptions options_;
  std::mutex mutex_;
  std::condition_variable slot_freed_;
  int waiting_ = 0;
  std::array<Slot, 2> slots_;
};

}  // namespace inarow::server
