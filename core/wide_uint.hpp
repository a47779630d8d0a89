#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>

#ifdef __AVX__
#include <immintrin.h>
#endif

namespace inarow {

__extension__ using Uint128 = unsigned __int128;

/// As much of an unsigned integer as a bitboard needs, in a multiple of four limbs.
template <int kLimbs>
class WideUint {
 public:
  WideUint() = default;
  constexpr WideUint(Uint128 low)  // NOLINT(google-explicit-constructor): as integers convert
      : limbs{static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(low >> 64)} {}

  template <int kOther>
  constexpr explicit(kOther > kLimbs)
      WideUint(const WideUint<kOther>& other)  // NOLINT(google-explicit-constructor)
      : limbs{} {
    for (int at = 0; at < std::min(kLimbs, kOther); ++at) limbs[at] = other.limbs[at];
  }

  /// The lowest first.
  [[gnu::always_inline]] static WideUint of_limbs(
      std::convertible_to<std::uint64_t> auto... limbs) {
    static_assert(kLimbs == kInAVector);
    WideUint word;
    word.set(0, Vector{static_cast<long long>(limbs)...});  // NOLINT(google-runtime-int)
    return word;
  }

  template <class Narrower>
  requires std::integral<Narrower> || std::same_as<Narrower, Uint128>
  constexpr explicit operator Narrower() const {
    static_assert(!std::same_as<Narrower, bool>);
    return static_cast<Narrower>(Uint128{limbs[1]} << 64 | limbs[0]);
  }

  [[gnu::always_inline]] WideUint& operator&=(const WideUint& other) {
    for (int at = 0; at < kLimbs; at += kInAVector) set(at, get(at) & other.get(at));
    return *this;
  }
  [[gnu::always_inline]] WideUint& operator|=(const WideUint& other) {
    for (int at = 0; at < kLimbs; at += kInAVector) set(at, get(at) | other.get(at));
    return *this;
  }
  [[gnu::always_inline]] WideUint& operator^=(const WideUint& other) {
    for (int at = 0; at < kLimbs; at += kInAVector) set(at, get(at) ^ other.get(at));
    return *this;
  }
  WideUint& operator>>=(int bits) { return *this = *this >> bits; }

  friend WideUint operator&(WideUint one, const WideUint& other) { return one &= other; }
  friend WideUint operator|(WideUint one, const WideUint& other) { return one |= other; }
  friend WideUint operator^(WideUint one, const WideUint& other) { return one ^= other; }
  friend WideUint operator~(WideUint word) {
    for (int at = 0; at < kLimbs; at += kInAVector) word.set(at, ~word.get(at));
    return word;
  }

  friend constexpr WideUint operator<<(const WideUint& word, int bits) { return word.from(-bits); }
  friend constexpr WideUint operator>>(const WideUint& word, int bits) { return word.from(bits); }

  [[gnu::always_inline]] friend bool operator==(const WideUint& one, const WideUint& other) {
    Vector difference = one.get(0) ^ other.get(0);
    for (int at = kInAVector; at < kLimbs; at += kInAVector)
      difference |= one.get(at) ^ other.get(at);
#ifdef __AVX__
    return _mm256_testz_si256(difference, difference) != 0;
#else
    return (difference[0] | difference[1] | difference[2] | difference[3]) == 0;
#endif
  }

  friend constexpr std::strong_ordering operator<=>(const WideUint& one, const WideUint& other) {
    int at = kLimbs - 1;
    while (at > 0 && one.limbs[at] == other.limbs[at]) --at;
    return one.limbs[at] <=> other.limbs[at];
  }

  /// The lowest that is not zero. Requires: there is one.
  [[gnu::always_inline]] int first_limb() const {
    unsigned flags = 1U << (kLimbs - 1);
    for (int at = 0; at < kLimbs - 1; ++at) flags |= (limbs[at] != 0 ? 1U : 0U) << at;
    return std::countr_zero(flags);
  }

  std::array<std::uint64_t, kLimbs> limbs;  ///< The lowest first.

 private:
  // The limbs are not kept as vectors, or how they are passed would depend on the instruction set.
  using Vector [[gnu::vector_size(32)]] = long long;  // NOLINT(google-runtime-int)
  static constexpr int kInAVector = 4;

  [[gnu::always_inline]] Vector get(int at) const {
    Vector vector;
    __builtin_memcpy(&vector, &limbs[at], sizeof(vector));
    return vector;
  }
  [[gnu::always_inline]] void set(int at, const Vector& vector) {
    __builtin_memcpy(&limbs[at], &vector, sizeof(vector));
  }

  /// The bits from this one on, with zeros beyond both ends.
  constexpr WideUint from(int first) const {
    const auto limb = [this](int at) { return at >= 0 && at < kLimbs ? limbs[at] : 0; };
    WideUint moved{0};
    for (int at = 0; at < kLimbs; ++at) {
      const int source = at + (first >> 6);
      moved.limbs[at] = (Uint128{limb(source + 1)} << 64 | limb(source)) >> (first & 63);
    }
    return moved;
  }
};

using Uint256 = WideUint<4>;
using Uint512 = WideUint<8>;  ///< It holds any board.

}  // namespace inarow
