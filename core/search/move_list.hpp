#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "core/vector/lanes.hpp"

namespace inarow {

/// The children of a position as the null-window search sees them, a child to a lane. The lanes
/// after the last child, to the end of its vector, hold some value too.
template <class Key, int kCapacity>
struct MoveList {
  static constexpr int kWords = sizeof(Key) / 8;
  using Array = Lanes::Array<kCapacity>;

  std::array<Array, kWords> keys;
  Array ranks;  // under 2^24; the highest is searched first
  int size;

  /// Whether a vector that starts at this lane holds any child. The first always does.
  bool fills(int lane) const { return lane == 0 || (lane < kCapacity && lane < size); }

  /// For a game that fills in one child at a time.
  void clear_vector(int at) {
    ranks.store(at, 0);
    for (Array& words : keys) words.store(at, 0);
  }

  void set_key(int index, const Key& key) {
    const auto words = std::bit_cast<std::array<std::uint64_t, kWords>>(key);
    for (int word = 0; word < kWords; ++word) keys[word].set(index, words[word]);
  }

  Key key(int index) const {
    std::array<std::uint64_t, kWords> words{};
    for (int word = 0; word < kWords; ++word) words[word] = keys[word][index];
    return std::bit_cast<Key>(words);
  }
};

/// The indices of the children, by falling rank and then by rising index.
template <class Key, int kCapacity>
std::array<int, kCapacity> best_first(const MoveList<Key, kCapacity>& moves) {
  std::array<int, kCapacity> order{};
  for (int index = 0; index < moves.size; ++index) {
    int place = 0;
    for (int other = 0; other < moves.size; ++other) {
      place += moves.ranks[other] + (other < index ? 1 : 0) > moves.ranks[index] ? 1 : 0;
    }
    order[place] = index;
  }
  return order;
}

/// The children that are still to be searched. Each has a ticket that holds its rank and its index,
/// so the next one is found by a maximum, with no branch to mispredict.
template <int kCapacity>
class MovePicker {
 public:
  /// Lists those of a vector of children that are not `settled`, and returns their number.
  HWY_INLINE int list(const auto& moves, int at, Lanes settled) {
    const Lanes index = Lanes::counting_from(at);
    const Lanes listed = less(index, moves.size) & ~settled;
    tickets_.store(at, (Lanes(2 * kIndices - 1) - index) & listed);
    return Lanes::kCount - std::popcount(empty_lanes(listed));
  }

  /// Requires: all vectors are listed. Without this, all ranks count as equal.
  HWY_INLINE void add_ranks(const auto& moves) {
    for (int at = 0; moves.fills(at); at += Lanes::kCount) {
      const Lanes tickets = tickets_.load(at);
      tickets_.store(at, if_any(tickets, moves.ranks.load(at) << 8 | tickets, 0));
    }
  }

  /// Both steps at once, for the children that have a bit in `wanted`.
  HWY_INLINE void list_ranked(const auto& moves, std::uint64_t wanted) {
    for (int at = 0; moves.fills(at); at += Lanes::kCount) {
      const Lanes ticket = Lanes(2 * kIndices - 1) - Lanes::counting_from(at);
      tickets_.store(at, (moves.ranks.load(at) << 8 | ticket) & Lanes::chosen_by(wanted >> at));
    }
  }

  /// The highest rank; of equals, the lowest index.
  HWY_INLINE int take_best(const auto& moves) {
    std::uint32_t best = 0;
    for (int at = 0; moves.fills(at); at += Lanes::kCount) {
      best = std::max(best, largest(tickets_.load(at)));
    }
    assert(best != 0);
    for (int at = 0; moves.fills(at); at += Lanes::kCount) {
      const Lanes tickets = tickets_.load(at);
      tickets_.store(at, if_any(tickets ^ best, tickets, 0));
    }
    return static_cast<int>(~best % kIndices);
  }

 private:
  static constexpr unsigned kIndices = 128;

  Lanes::Array<kCapacity> tickets_;
};

}  // namespace inarow
