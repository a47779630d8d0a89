#pragma once

#include <type_traits>

#include "core/vector/lanes.hpp"

namespace inarow {

/// A vector of 128-bit bitboards. Shifts are by 1 to 63 bits.
struct WideLanes {
  Lanes low;
  Lanes high;

  template <int kSize>
  class Array {
   public:
    HWY_INLINE WideLanes load(int at) const { return {low_.load(at), high_.load(at)}; }
    HWY_INLINE void store(int at, WideLanes lanes) {
      low_.store(at, lanes.low);
      high_.store(at, lanes.high);
    }
    Uint128 operator[](int at) const { return Uint128{high_[at]} << 64 | low_[at]; }
    void set(int at, Uint128 word) {
      low_.set(at, low_half(word));
      high_.set(at, high_half(word));
    }

   private:
    Lanes::Array<kSize> low_;
    Lanes::Array<kSize> high_;
  };

  WideLanes() = default;
  HWY_INLINE WideLanes(Lanes low_bits, Lanes high_bits) : low(low_bits), high(high_bits) {}
  // NOLINTNEXTLINE(google-explicit-constructor): a word stands for itself in every lane
  HWY_INLINE WideLanes(Uint128 word) : low(low_half(word)), high(high_half(word)) {}

  HWY_INLINE static WideLanes spread(Uint128 cells) {
    Array<Lanes::kCount> each;
    for (int lane = 0; lane < Lanes::kCount; ++lane, cells = inarow::without_first(cells)) {
      each.set(lane, inarow::first_of(cells));
    }
    return each.load(0);
  }

  using W = WideLanes;
  friend HWY_INLINE W operator&(W a, W b) { return {a.low & b.low, a.high & b.high}; }
  friend HWY_INLINE W operator|(W a, W b) { return {a.low | b.low, a.high | b.high}; }
  friend HWY_INLINE W operator^(W a, W b) { return {a.low ^ b.low, a.high ^ b.high}; }
  HWY_INLINE W operator~() const { return {~low, ~high}; }
  HWY_INLINE W operator<<(int bits) const {
    return {low << bits, high << bits | low >> (64 - bits)};
  }
  HWY_INLINE W operator>>(int bits) const {
    return {low >> bits | high << (64 - bits), high >> bits};
  }

  // A true comparison is all ones, which is minus one.
  friend HWY_INLINE W operator+(W a, W b) {
    return {a.low + b.low, a.high + b.high - less(a.low + b.low, a.low)};
  }
  friend HWY_INLINE W operator-(W a, W b) {
    return {a.low - b.low, a.high - b.high + less(a.low, b.low)};
  }

  friend HWY_INLINE W least(W a, W b) {
    const Lanes a_is_less = if_any(a.high ^ b.high, less(a.high, b.high), less(a.low, b.low));
    return if_any(W{a_is_less, a_is_less}, a, b);
  }

  friend HWY_INLINE Lanes count(W cells) { return count(cells.low) + count(cells.high); }
  friend HWY_INLINE W first_of(W cells) {
    return {first_of(cells.low), if_any(cells.low, 0, first_of(cells.high))};
  }
  friend HWY_INLINE W without_first(W cells) { return cells ^ first_of(cells); }
  friend HWY_INLINE unsigned empty_lanes(W cells) { return empty_lanes(cells.low | cells.high); }

  friend HWY_INLINE Uint128 union_of(W cells) {
    return Uint128{union_of(cells.high)} << 64 | union_of(cells.low);
  }
  friend HWY_INLINE Uint128 lane_of(W cells, int lane) {
    return Uint128{lane_of(cells.high, lane)} << 64 | lane_of(cells.low, lane);
  }

  friend HWY_INLINE W if_any(W cells, W then, W otherwise) {
    const Lanes any = cells.low | cells.high;
    return {if_any(any, then.low, otherwise.low), if_any(any, then.high, otherwise.high)};
  }
};

/// Stores a vector of bitboards in an array for each of their words.
HWY_INLINE void store_words(auto* arrays, int at, Lanes bits) { arrays[0].store(at, bits); }
HWY_INLINE void store_words(auto* arrays, int at, WideLanes bits) {
  arrays[0].store(at, bits.low);
  arrays[1].store(at, bits.high);
}

/// A word for each bitboard, which is empty only if the bitboard is.
HWY_INLINE Lanes folded(Lanes bits) { return bits; }
HWY_INLINE Lanes folded(WideLanes bits) { return bits.low | bits.high; }

template <BitWord Word>
using LanesOf = std::conditional_t<sizeof(Word) == 8, Lanes, WideLanes>;

}  // namespace inarow
