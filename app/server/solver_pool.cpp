#include "app/server/solver_pool.hpp"

#include "app/installed.hpp"
#include "parallel/machine.hpp"

namespace inarow::server {

SolverPool::SolverPool(const EngineOptions& options) : options_(options) {
  const std::size_t memory = options.memory != 0 ? options.memory : default_memory();
  if (options.memory > available_memory())
    throw LimitError("this process can have less memory than --memory");
  options_.memory = std::max(SolverOptions::kMinMemory, memory / slots_.size());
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
  slot_freed_.wait_for(lock, std::chrono::seconds(1), [&] { return free_slot(rules) != nullptr; });
  --waiting_;
  Slot* const slot = free_slot(rules);
  if (slot == nullptr) throw Busy();
  if (slot->rules != rules) {
    slot->rules.reset();
    slot->solver.emplace(rules, options_);  // This frees the old tables first.
    app::consult_book(*slot->solver);
    slot->rules = rules;
  }
  slot->is_taken = true;
  lock.unlock();
  return {&*slot->solver, [this, slot](Engine* /*solver*/) {
            const std::lock_guard freeing(mutex_);
            slot->is_taken = false;
            slot_freed_.notify_one();
          }};
}

/// One whose tables already hold this game, if there is one, and else one that holds none.
SolverPool::Slot* SolverPool::free_slot(const Rules& rules) {
  Slot* chosen = nullptr;
  for (Slot& slot : slots_) {
    if (slot.is_taken) continue;
    if (slot.rules == rules) return &slot;
    if (chosen == nullptr || !slot.rules) chosen = &slot;
  }
  return chosen;
}

}  // namespace inarow::server
