#pragma once

#include <array>
#include <span>

#include "core/vector/lanes.hpp"

namespace inarow {

/// One layer of a small neural network, or a row of its weights. Each lane is rounded alone and in
/// one order, so every instruction set gets the same numbers.
struct alignas(64) Neurons {
  static constexpr std::size_t kCount = 32;

  std::array<float, kCount> values;

  friend HWY_INLINE Neurons operator+(const Neurons& a, const Neurons& b) {
    return each([&](std::size_t at) INAROW_INLINE { return hn::Add(a.load(at), b.load(at)); });
  }
  friend HWY_INLINE Neurons operator*(const Neurons& a, float factor) {
    return each([&](std::size_t at)
                    INAROW_INLINE { return hn::Mul(a.load(at), hn::Set(Tag(), factor)); });
  }
  HWY_INLINE Neurons at_least(const Neurons& b) const {
    return each([&](std::size_t at) INAROW_INLINE { return hn::Max(load(at), b.load(at)); });
  }

  /// Zero in the other lanes.
  HWY_INLINE Neurons where_less(const Neurons& a, const Neurons& b) const {
    return each([&](std::size_t at) INAROW_INLINE {
      return hn::IfThenElseZero(hn::Lt(a.load(at), b.load(at)), load(at));
    });
  }

  HWY_INLINE static Neurons zero() {
    return each([](std::size_t /*at*/) INAROW_INLINE { return hn::Zero(Tag()); });
  }

  /// The sum of the rows, each times its input. Requires: there is an even number.
  template <std::size_t kInputs>
  [[gnu::noinline]] static Neurons weighted(const Neurons* rows,
                                            const std::array<float, kInputs>& inputs) {
    // Two sums, so that neither waits for its last addition.
    Neurons even = rows[0] * inputs[0];
    Neurons odd = rows[1] * inputs[1];
    for (std::size_t row = 2; row < kInputs; row += 2) {
      even = even + rows[row] * inputs[row];
      odd = odd + rows[row + 1] * inputs[row + 1];
    }
    return even + odd;
  }

 private:
  using Tag = hn::CappedTag<float, 16>;

  HWY_INLINE hn::Vec<Tag> load(std::size_t at) const { return hn::Load(Tag(), &values[at]); }

  HWY_INLINE static Neurons each(const auto& vector_at) {
    Neurons made;
    for (std::size_t at = 0; at < kCount; at += hn::MaxLanes(Tag()))
      hn::Store(vector_at(at), Tag(), &made.values[at]);
    return made;
  }
};

}  // namespace inarow
