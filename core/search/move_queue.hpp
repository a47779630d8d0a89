#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

namespace inarow {

/// Hands out the indices of moves, highest rank first; of equal ranks, the lowest index. It never
/// sorts, since most positions need only their first move.
template <int kCapacity>
class MoveQueue {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by add
 public:
  bool empty() const { return size_ == 0; }
  int size() const { return size_; }

  void add(int index, int rank) {
    assert(size_ < kCapacity);
    entries_[size_++] = rank * kIndices + (kIndices - 1 - index);
  }

  int take_best() {
    assert(!empty());
    int best = entries_[--size_];
    for (int i = 0; i < size_; ++i) {
      const int other = entries_[i];
      entries_[i] = std::min(best, other);
      best = std::max(best, other);
    }
    return kIndices - 1 - (best & (kIndices - 1));
  }

 private:
  static constexpr int kIndices = std::bit_ceil(unsigned{kCapacity});

  std::array<int, kCapacity> entries_;
  int size_ = 0;
};

}  // namespace inarow
