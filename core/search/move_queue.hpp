#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

namespace inarow {

/// Hands out the indices of moves, highest rank first; of equal ranks, the lowest index. It never
/// sorts, since most positions need only their first move.
template <int kCapacity>
class MoveQueue {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by add
 public:
  bool empty() const { return size_ == 0; }

  /// Adds the move if it is `wanted`. A flag is cheaper than a branch that cannot be predicted.
  void add(int index, int rank, bool wanted = true) {
    assert(size_ < kCapacity);
    entries_[size_] = rank * kIndices + (kIndices - 1 - index);
    size_ += wanted ? 1 : 0;
  }

  int take_best() {
    int best = entries_[--size_];
    for (int i = 0; i < size_; ++i) {
      const int other = entries_[i];
      entries_[i] = std::min(best, other);
      best = std::max(best, other);
    }
    return kIndices - 1 - (best & (kIndices - 1));
  }

 private:
  static constexpr int kIndices = 128;

  std::array<int, kCapacity> entries_;
  int size_ = 0;
};

}  // namespace inarow
