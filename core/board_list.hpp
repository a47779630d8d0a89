#pragma once

#include <cstdint>
#include <vector>

#include "core/packed_board.hpp"

namespace inarow {

class Job;

/// Many positions of one game, each in as few words as its board needs.
class BoardList {
 public:
  class Iterator {
   public:
    Iterator(const BoardList& list, std::size_t index) : list_(&list), index_(index) {}

    PackedBoard operator*() const { return (*list_)[index_]; }
    void operator++() { ++index_; }
    Iterator operator++(int) { return {*list_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const BoardList* list_;
    std::size_t index_;
  };

  explicit BoardList(const Rules& rules) : side_limbs_((rules.cells() + 63) / 64) {}

  /// One with just the empty board.
  static BoardList start(const Rules& rules);

  std::size_t size() const { return limbs_.size() / (2 * side_limbs_); }
  bool empty() const { return limbs_.empty(); }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size()}; }

  PackedBoard operator[](std::size_t index) const;
  void push_back(const PackedBoard& board);

 private:
  std::size_t side_limbs_;
  std::vector<std::uint64_t> limbs_;
};

/// The positions one move after these, each once and in order; with `classes`, one of each class.
/// Throws Stopped as the job says.
BoardList next_ply(const Rules& rules, const BoardList& ply, const SymmetryClasses* classes,
                   Job& job);

}  // namespace inarow
