#pragma once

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

/// As much of an unsigned integer as a bitboard needs.
class Uint256 {
 public:
  static constexpr int kLimbs = 4;

  Uint256() = default;
  constexpr Uint256(Uint128 low)  // NOLINT(google-explicit-constructor): as integers convert
      : limbs{static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(low >> 64), 0, 0} {}

  /// The lowest first.
  [[gnu::always_inline]] static Uint256 of_limbs(std::convertible_to<std::uint64_t> auto... limbs) {
    return Uint256().set(Vector{static_cast<long long>(limbs)...});  // NOLINT(google-runtime-int)
  }

  template <class Narrower>
  requires std::integral<Narrower> || std::same_as<Narrower, Uint128>
  constexpr explicit operator Narrower() const {
    static_assert(!std::same_as<Narrower, bool>);
    return static_cast<Narrower>(Uint128{limbs[1]} << 64 | limbs[0]);
  }

  [[gnu::always_inline]] Uint256& operator&=(const Uint256& other) {
    return set(get() & other.get());
  }
  [[gnu::always_inline]] Uint256& operator|=(const Uint256& other) {
    return set(get() | other.get());
  }
  [[gnu::always_inline]] Uint256& operator^=(const Uint256& other) {
    return set(get() ^ other.get());
  }
  Uint256& operator>>=(int bits) { return *this = *this >> bits; }

  friend Uint256 operator&(Uint256 one, const Uint256& other) { return one &= other; }
  friend Uint256 operator|(Uint256 one, const Uint256& other) { return one |= other; }
  friend Uint256 operator^(Uint256 one, const Uint256& other) { return one ^= other; }
  friend Uint256 operator~(Uint256 word) { return word.set(~word.get()); }

  friend constexpr Uint256 operator<<(const Uint256& word, int bits) { return word.from(-bits); }
  friend constexpr Uint256 operator>>(const Uint256& word, int bits) { return word.from(bits); }

  [[gnu::always_inline]] friend bool operator==(const Uint256& one, const Uint256& other) {
    const Vector difference = one.get() ^ other.get();
#ifdef __AVX__
    return _mm256_testz_si256(difference, difference) != 0;
#else
    return (difference[0] | difference[1] | difference[2] | difference[3]) == 0;
#endif
  }

  friend constexpr std::strong_ordering operator<=>(const Uint256& one, const Uint256& other) {
    int at = kLimbs - 1;
    while (at > 0 && one.limbs[at] == other.limbs[at]) --at;
    return one.limbs[at] <=> other.limbs[at];
  }

  /// The lowest that is not zero. Requires: there is one.
  [[gnu::always_inline]] int first_limb() const {
    const auto flag = [this](int at) { return (limbs[at] != 0 ? 1U : 0U) << at; };
    return std::countr_zero(flag(0) | flag(1) | flag(2) | 8U);
  }

  std::array<std::uint64_t, kLimbs> limbs;  ///< The lowest first.

 private:
  // The limbs are not kept as a vector, or how they are passed would depend on the instruction set.
  using Vector [[gnu::vector_size(32)]] = long long;  // NOLINT(google-runtime-int)

  [[gnu::always_inline]] Vector get() const {
    Vector vector;
    __builtin_memcpy(&vector, &limbs, sizeof(vector));
    return vector;
  }
  [[gnu::always_inline]] Uint256& set(const Vector& vector) {
    __builtin_memcpy(&limbs, &vector, sizeof(vector));
    return *this;
  }

  /// The 256 bits from this one on, with zeros beyond both ends.
  constexpr Uint256 from(int first) const {
    const auto limb = [this](int at) { return at >= 0 && at < kLimbs ? limbs[at] : 0; };
    Uint256 moved{0};
    for (int at = 0; at < kLimbs; ++at) {
      const int source = at + (first >> 6);
      moved.limbs[at] = (Uint128{limb(source + 1)} << 64 | limb(source)) >> (first & 63);
    }
    return moved;
  }
};

}  // namespace inarow
