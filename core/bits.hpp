#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>

namespace inarow {

__extension__ using Uint128 = unsigned __int128;

/// An integer used as a set of cells.
template <class T>
concept BitWord =
    std::same_as<T, std::uint16_t> || std::same_as<T, std::uint64_t> || std::same_as<T, Uint128>;

constexpr std::uint64_t low_half(Uint128 word) { return static_cast<std::uint64_t>(word); }
constexpr std::uint64_t high_half(Uint128 word) { return static_cast<std::uint64_t>(word >> 64); }

template <BitWord Word>
constexpr Word bit(int index) {
  assert(index >= 0 && index < static_cast<int>(8 * sizeof(Word)));
  return static_cast<Word>(Word{1} << index);
}

template <BitWord Word>
constexpr int count(Word cells) {
  if constexpr (std::same_as<Word, Uint128>) {
    return std::popcount(low_half(cells)) + std::popcount(high_half(cells));
  } else {
    return std::popcount(cells);
  }
}

/// The index of the lowest cell.
template <BitWord Word>
constexpr int first_index(Word cells) {
  assert(cells != 0);
  if constexpr (std::same_as<Word, Uint128>) {
    return low_half(cells) != 0 ? std::countr_zero(low_half(cells))
                                : 64 + std::countr_zero(high_half(cells));
  } else {
    return std::countr_zero(cells);
  }
}

template <BitWord Word>
constexpr Word first_of(Word cells) {
  return static_cast<Word>(cells & (Word{0} - cells));
}

template <BitWord Word>
constexpr Word without_first(Word cells) {
  return static_cast<Word>(cells & (cells - 1));
}

/// `then` if there are any `cells`. Vectors have the same function, lane by lane.
template <BitWord Word>
constexpr Word if_any(Word cells, Word then, Word otherwise) {
  return cells != 0 ? then : otherwise;
}

}  // namespace inarow
