#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "core/wide_uint.hpp"

namespace inarow {

/// A BitWord that is wider than any integer of the compiler's.
template <class T>
concept WideWord = std::same_as<T, Uint256> || std::same_as<T, Uint512>;

/// An integer used as a set of cells.
template <class T>
concept BitWord = WideWord<T> || std::same_as<T, std::uint16_t> || std::same_as<T, std::uint64_t> ||
    std::same_as<T, Uint128>;

/// The smallest type that can name each bit of a word.
template <BitWord Word>
using BitIndex = std::conditional_t<sizeof(Word) <= 32, std::uint8_t, std::uint16_t>;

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

// The same for wide words, limb by limb.

template <WideWord Word>
[[gnu::always_inline]] inline Word bit(int index) {
  constexpr int kBits = 8 * sizeof(Word);
  assert(index >= 0 && index < kBits);
  // Putting one together would cost more than to look it up.
  static constexpr auto kCells = [] {
    std::array<Word, kBits> cells{};
    for (int each = 0; each < kBits; ++each) cells[each] = Word{1} << each;
    return cells;
  }();
  return kCells[index];
}

template <WideWord Word>
[[gnu::always_inline]] inline int count(Word cells) {
  int sum = 0;
  for (const std::uint64_t limb : cells.limbs) sum += std::popcount(limb);
  return sum;
}

template <WideWord Word>
[[gnu::always_inline]] inline int first_index(Word cells) {
  assert(cells != 0);
  const int at = cells.first_limb();
  return 64 * at + std::countr_zero(cells.limbs[at]);
}

template <WideWord Word>
[[gnu::always_inline]] inline Word first_of(Word cells) {
  return cells == 0 ? cells : bit<Word>(first_index(cells));
}

template <WideWord Word>
[[gnu::always_inline]] inline Word without_first(Word cells) {
  return cells ^ first_of(cells);
}

template <BitWord Word>
constexpr bool has_cell(const Word& cells, int index) {
  if constexpr (WideWord<Word>) {
    return (cells.limbs[index / 64] >> index % 64 & 1) != 0;
  } else {
    return (cells >> index & 1) != 0;
  }
}

/// Calls `visit` with the index of each cell, the lowest first.
template <BitWord Word>
[[gnu::always_inline]] inline void for_each_cell(const Word& cells, const auto& visit) {
  int first = 0;
  for (std::uint64_t limb : std::bit_cast<std::array<std::uint64_t, sizeof(Word) / 8>>(cells)) {
    for (; limb != 0; limb &= limb - 1) visit(first + std::countr_zero(limb));
    first += 64;
  }
}

/// For a small constant.
template <BitWord Word>
constexpr bool has_at_most(Word cells, int most) {
  if constexpr (WideWord<Word>) {
    return count(cells) <= most;
  } else {
    for (; most > 0; --most) cells = without_first(cells);
    return cells == 0;
  }
}

/// Calls `work` with a value of the narrowest word that has so many cells.
auto with_word_for(int cells, const auto& work) {
  if (cells <= 64) return work(std::uint64_t{});
  if (cells <= 128) return work(Uint128{});
  return cells <= 256 ? work(Uint256{}) : work(Uint512{});
}

/// Every cell or none, with no branch.
template <BitWord Word>
[[gnu::always_inline]] inline Word all_if(bool condition) {
  std::array<std::uint64_t, sizeof(Word) / 8> limbs{};
  limbs.fill(0 - static_cast<std::uint64_t>(condition));
  return std::bit_cast<Word>(limbs);
}

/// `then` if there are any `cells`. Vectors have the same function, lane by lane.
template <BitWord Word>
constexpr Word if_any(Word cells, Word then, Word otherwise) {
  return cells != 0 ? then : otherwise;
}

}  // namespace inarow
