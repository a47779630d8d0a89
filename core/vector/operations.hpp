#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/vector/target.hpp"

// The operations on vectors of unsigned 64-bit words that some instruction set needs done in its
// own way. Highway does the rest.
namespace inarow {

namespace hn = hwy::HWY_NAMESPACE;

namespace vector_ops {

using Tag = hn::CappedTag<std::uint64_t, 8>;
using Vector = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

#if HWY_TARGET == HWY_WASM

// Highway 1.0 lacks some of these for WebAssembly, and makes the others from 32-bit lanes.

HWY_INLINE Vector product(Vector a, Vector b) { return {wasm_i64x2_mul(a.raw, b.raw)}; }
HWY_INLINE Vector shifted_left(Vector a, int bits) { return hn::ShiftLeftSame(a, bits); }
HWY_INLINE Vector shifted_right(Vector a, int bits) { return hn::ShiftRightSame(a, bits); }
HWY_INLINE Mask is_zero(Vector a) { return {wasm_i64x2_eq(a.raw, wasm_i64x2_const_splat(0))}; }

HWY_INLINE Mask is_less(Vector a, Vector b) {
  const Vector sign = hn::Set(Tag(), std::uint64_t{1} << 63);
  return {wasm_i64x2_lt(hn::Xor(a, sign).raw, hn::Xor(b, sign).raw)};
}

HWY_INLINE Vector least(Vector a, Vector b) { return hn::IfThenElse(is_less(a, b), a, b); }

/// Its vectors can count only in bytes, and adding those up is slower than this.
HWY_INLINE Vector count(Vector a) {
  return {wasm_u64x2_make(std::popcount(wasm_u64x2_extract_lane(a.raw, 0)),
                          std::popcount(wasm_u64x2_extract_lane(a.raw, 1)))};
}

HWY_INLINE unsigned bits_of(Mask mask) { return wasm_i64x2_bitmask(mask.raw); }

#else

HWY_INLINE Vector product(Vector a, Vector b) { return hn::Mul(a, b); }

// On Intel, a shift by a number known only at run time costs less if each lane has its own.
HWY_INLINE Vector shifted_left(Vector a, int bits) {
  return __builtin_constant_p(bits) ? hn::ShiftLeftSame(a, bits) : hn::Shl(a, hn::Set(Tag(), bits));
}
HWY_INLINE Vector shifted_right(Vector a, int bits) {
  return __builtin_constant_p(bits) ? hn::ShiftRightSame(a, bits)
                                    : hn::Shr(a, hn::Set(Tag(), bits));
}

HWY_INLINE Mask is_zero(Vector a) { return hn::Eq(a, hn::Zero(Tag())); }
HWY_INLINE Mask is_less(Vector a, Vector b) { return hn::Lt(a, b); }
HWY_INLINE Vector least(Vector a, Vector b) { return hn::Min(a, b); }

HWY_INLINE Vector count(Vector a) {
#if HWY_TARGET == HWY_AVX3 && defined(__AVX512VPOPCNTDQ__)
  // Highway 1.0 uses this instruction only beside AVX-VNNI, which Ice Lake and Zen 4 lack.
  return Vector{_mm512_popcnt_epi64(a.raw)};
#else
  return hn::PopulationCount(a);
#endif
}

HWY_INLINE unsigned bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  hn::StoreMaskBits(Tag(), mask, bits.data());
  return bits[0];
}

#endif

}  // namespace vector_ops
}  // namespace inarow
