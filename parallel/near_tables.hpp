#pragma once

#include <atomic>
#include <cstddef>
#include <deque>

#include "parallel/workers.hpp"

namespace inarow {

/// The near tables of a solver. Each is lent to one search at a time, and if it can be, to the
/// thread that had it last and so has it in its cache.
template <class Table>
class NearTables {
  struct alignas(64) Shelf {
    explicit Shelf(std::size_t bytes) : table(bytes) {}

    Table table;
    std::atomic<bool> is_lent = false;
  };

 public:
  class Loan {
   public:
    explicit Loan(NearTables& tables) {
      const std::size_t size = tables.shelves_.size();
      for (std::size_t step = 0; step < size && shelf_ == nullptr; ++step) {
        Shelf& shelf = tables.shelves_[(Workers::current_index() + step) % size];
        if (!shelf.is_lent.exchange(true, std::memory_order_acquire)) shelf_ = &shelf;
      }
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      if (shelf_ != nullptr) shelf_->is_lent.store(false, std::memory_order_release);
    }

    /// Null if all are lent.
    Table* table() const { return shelf_ != nullptr ? &shelf_->table : nullptr; }

   private:
    Shelf* shelf_ = nullptr;
  };

  /// There are none if `bytes` is too few for one.
  NearTables(int count, std::size_t bytes) : bytes_(bytes) {
    for (int made = 0; made < count && bytes >= Table::kMinBytes; ++made)
      shelves_.emplace_back(bytes);
  }

  std::size_t total_bytes() const { return shelves_.size() * bytes_; }

  void clear() {
    for (Shelf& shelf : shelves_) shelf.table.clear();
  }

 private:
  std::size_t bytes_;
  std::deque<Shelf> shelves_;
};

}  // namespace inarow
