#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/bits.hpp"
#include "core/gravity/vector_target.hpp"

// Several bitboards side by side, with the operators of one. The rules of the game are written once
// for any such type, and run on all the children of a position at a time.
namespace inarow {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector of 64-bit bitboards, or of counts.
class Lanes {
  using Tag = hn::CappedTag<std::uint64_t, 8>;
  using Vector = hn::Vec<Tag>;

 public:
  static constexpr int kCount = static_cast<int>(hn::MaxLanes(Tag()));

  /// Room for `kSize` lanes, read and written a vector or a lane at a time.
  template <int kSize>
  class Array {
   public:
    HWY_INLINE Lanes load(int at) const { return Lanes(hn::Load(Tag(), &words_[at])); }
    HWY_INLINE void store(int at, Lanes lanes) { hn::Store(lanes.v_, Tag(), &words_[at]); }
    std::uint64_t operator[](int at) const { return words_[at]; }
    void set(int at, std::uint64_t word) { words_[at] = word; }

   private:
    alignas(sizeof(std::uint64_t) * kCount) std::array<std::uint64_t, kSize> words_;
  };

  Lanes() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a word stands for itself in every lane
  HWY_INLINE Lanes(std::uint64_t word) : v_(hn::Set(Tag(), word)) {}

  /// The lowest cells of a set, one to a lane. Lanes beyond the last cell are empty.
  HWY_INLINE static Lanes spread(std::uint64_t cells) {
    const Vector lane = hn::Iota(Tag(), 0);
    Vector rest = hn::Set(Tag(), cells);
    for (std::uint64_t step = 0; step + 1 < kCount; ++step) {
      rest = hn::And(rest, hn::Add(rest, hn::VecFromMask(Tag(), hn::Gt(lane, Lanes(step).v_))));
    }
    return first_of(Lanes(rest));
  }

  friend HWY_INLINE Lanes operator&(Lanes a, Lanes b) { return Lanes(hn::And(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator|(Lanes a, Lanes b) { return Lanes(hn::Or(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator^(Lanes a, Lanes b) { return Lanes(hn::Xor(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator+(Lanes a, Lanes b) { return Lanes(hn::Add(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator-(Lanes a, Lanes b) { return Lanes(hn::Sub(a.v_, b.v_)); }
  HWY_INLINE Lanes operator~() const { return *this ^ ~std::uint64_t{0}; }
  HWY_INLINE Lanes operator<<(int bits) const { return Lanes(hn::ShiftLeftSame(v_, bits)); }
  HWY_INLINE Lanes operator>>(int bits) const { return Lanes(hn::ShiftRightSame(v_, bits)); }

  /// All ones where `a` is the smaller.
  friend HWY_INLINE Lanes less(Lanes a, Lanes b) {
    return Lanes(hn::VecFromMask(Tag(), hn::Lt(a.v_, b.v_)));
  }

  friend HWY_INLINE Lanes least(Lanes a, Lanes b) { return Lanes(hn::Min(a.v_, b.v_)); }
  friend HWY_INLINE Lanes count(Lanes cells) { return Lanes(hn::PopulationCount(cells.v_)); }
  friend HWY_INLINE Lanes first_of(Lanes cells) { return cells & (Lanes(0) - cells); }
  friend HWY_INLINE Lanes without_first(Lanes cells) { return cells & (cells - 1); }

  friend HWY_INLINE Lanes if_any(Lanes cells, Lanes then, Lanes otherwise) {
    return Lanes(hn::IfThenElse(hn::Eq(cells.v_, hn::Zero(Tag())), otherwise.v_, then.v_));
  }

  /// A bit for each lane that holds no cell.
  friend HWY_INLINE unsigned empty_lanes(Lanes cells) {
    std::array<std::uint8_t, 8> bits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    hn::StoreMaskBits(Tag(), hn::Eq(cells.v_, hn::Zero(Tag())), bits.data());
    return bits[0];
  }

 private:
  HWY_INLINE explicit Lanes(Vector vector) : v_(vector) {}

  Vector v_;
};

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

  friend HWY_INLINE W if_any(W cells, W then, W otherwise) {
    const Lanes any = cells.low | cells.high;
    return {if_any(any, then.low, otherwise.low), if_any(any, then.high, otherwise.high)};
  }
};

template <BitWord Word>
using LanesOf = std::conditional_t<sizeof(Word) == 8, Lanes, WideLanes>;

}  // namespace inarow
