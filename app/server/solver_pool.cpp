#include "app/server/solver_pool.hpp"

#include "app/installed.hpp"
#include "parallel/machine.hpp"

namespace inarow::server {

SolverPool::SolverPool(const EngineOptions& options) : options_(options) {
  const std::size_t memory = options.memory != 0 ? options.memory : default_memory();
  if (options.memory > available_memory())
    throw LimitError("this process can have less memory than --memory");
  options_.memory = std::max(SolverOptions::kMinMemory, memory / seats_.size());
}

std::shared_ptr<Engine> SolverPool::borrow(const Rules& rules) {
  constexpr int kTinyCells = 12;
  constexpr int kMostWaiting = 24;
  if (rules.cells() <= kTinyCells) {
    return std::make_shared<Engine>(rules, EngineOptions{.threads = 1, .memory = 256 << 10});
  }

  // A search whose client has gone needs a moment to notice, so it is worth waiting that long.
  std::unique_lock lock(mutex_);
  if (waiting_ == kMostWaiting) throw Busy();
  ++waiting_;
  seat_freed_.wait_for(lock, std::chrono::seconds(1), [&] { return free_seat(rules) != nullptr; });
  --waiting_;
  Seat* const seat = free_seat(rules);
  if (seat == nullptr) throw Busy();
  if (seat->rules != rules) {
    seat->rules.reset();
    seat->solver.emplace(rules, options_);  // This frees the old tables first.
    app::consult_book(*seat->solver);
    seat->rules = rules;
  }
  seat->is_taken = true;
  lock.unlock();
  return {&*seat->solver, [this, seat](Engine* /*solver*/) {
            const std::lock_guard freeing(mutex_);
            seat->is_taken = false;
            seat_freed_.notify_one();
          }};
}

/// One whose tables already hold this game, if there is one, and else one that holds none.
SolverPool::Seat* SolverPool::free_seat(const Rules& rules) {
  Seat* chosen = nullptr;
  for (Seat& seat : seats_) {
    if (seat.is_taken) continue;
    if (seat.rules == rules) return &seat;
    if (chosen == nullptr || !seat.rules) chosen = &seat;
  }
  return chosen;
}

}  // namespace inarow::server
