#include "app/calls/solver_pool.hpp"

#include "api/book.hpp"
#include "parallel/machine.hpp"

namespace inarow::calls {
namespace {

std::shared_ptr<Engine> small_solver(const Rules& rules) {
  return std::make_shared<Engine>(rules, EngineOptions{.threads = 1, .memory = 256 << 10});
}

}  // namespace

SolverPool::SolverPool(const EngineOptions& options, int slots, std::shared_ptr<FactSource> book)
    : options_(options), book_(std::move(book)), slots_(slots) {
  const std::size_t memory = options.memory != 0 ? options.memory : default_memory();
  if (options.memory > available_memory())
    throw LimitError("this process can have less memory than --memory");
  options_.memory = std::max(SolverOptions::kMinMemory, memory / std::max(1, slots));
}

std::shared_ptr<Engine> SolverPool::borrow(const Rules& rules) {
  constexpr int kTinyCells = 12;
  constexpr int kMostWaiting = 24;
  if (rules.cells() <= kTinyCells) return small_solver(rules);
  if (slots_.empty()) throw Busy();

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
    if (book_ && api::has_book(rules)) slot->solver->use_book(book_);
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

std::shared_ptr<Engine> SolverPool::book_solver(const Board& board) const {
  const auto is_in_book = [&](Move move) {
    return book_->find(PackedBoard::of(board.after(move))).is_exact();
  };
  if (!book_ || !api::has_book(board.rules())) return nullptr;
  if (!std::ranges::all_of(board.moves(), is_in_book)) return nullptr;
  auto solver = small_solver(board.rules());
  solver->use_book(book_);
  return solver;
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

}  // namespace inarow::calls
