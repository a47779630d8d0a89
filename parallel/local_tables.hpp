#pragma once

#include <atomic>
#include <cstddef>
#include <deque>

#include "core/search/simulation.hpp"

namespace inarow {

/// The thread-local transposition tables of a solver. Each is lent to one thread at a time, and if
/// it can be, to the one that had it last and so has it in its cache.
template <class Table>
class LocalTables {
  struct alignas(64) Slot {
    explicit Slot(std::size_t bytes) : table(bytes) {}

    Table table;
    std::atomic<WorkerId> borrower;  // nobody, while it is free
    std::atomic<WorkerId> last_borrower;
  };

 public:
  class Lease {
   public:
    explicit Lease(LocalTables& tables) {
      const auto self = this_worker();
      for (const bool takes_any : {false, true}) {
        for (Slot& slot : tables.slots_) {
          if (!takes_any && slot.last_borrower != self) continue;
          WorkerId borrower = 0;
          returns_it_ = slot.borrower.compare_exchange_strong(borrower, self);
          // A thread that waits within one search may go on with another, and the same table.
          if (!returns_it_ && borrower != self) continue;
          slot.last_borrower.store(self, std::memory_order_relaxed);
          slot_ = &slot;
          return;
        }
      }
    }
    Lease(Lease&&) = delete;
    ~Lease() {
      if (returns_it_) slot_->borrower.store({}, std::memory_order_release);
    }

    /// Null if all are lent.
    Table* table() const { return slot_ != nullptr ? &slot_->table : nullptr; }

   private:
    Slot* slot_ = nullptr;
    bool returns_it_ = false;
  };

  /// There are none if `bytes` is too few for one.
  LocalTables(int count, std::size_t bytes) : bytes_(bytes) {
    for (int made = 0; made < count && bytes >= Table::kMinBytes; ++made)
      slots_.emplace_back(bytes);
  }

  std::size_t total_bytes() const { return slots_.size() * bytes_; }

  void clear() {
    for (Slot& slot : slots_) slot.table.clear();
  }

 private:
  std::size_t bytes_;
  std::deque<Slot> slots_;
};

}  // namespace inarow
