#pragma once

#include <array>
#include <cstdint>

// The first two Zens have the instruction, but take hundreds of cycles over it.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
#define INAROW_HAS_PEXT
#include <immintrin.h>
#endif

namespace inarow {

/// Moves the bits under a mask together, to the low end of a word: x86's `pext`, or elsewhere the
/// six steps of "compress" in Warren's Hacker's Delight.
class BitGather {
 public:
  explicit BitGather(std::uint64_t mask = 0) : mask_(mask) {
#ifndef INAROW_HAS_PEXT
    // A bit falls by the number of gaps below it, a binary digit of that number at each step.
    for (int at = 0, gaps = 0; at < 64; ++at) {
      if ((mask >> at & 1) == 0) {
        ++gaps;
        continue;
      }
      for (int step = 0; step < kSteps; ++step)
        falling_[step] |= static_cast<std::uint64_t>(gaps >> step & 1) << (at - gaps % (1 << step));
    }
#endif
  }

  [[gnu::always_inline]] std::uint64_t operator()(std::uint64_t bits) const {
#ifdef INAROW_HAS_PEXT
    return _pext_u64(bits, mask_);
#else
    bits &= mask_;
    for (int step = 0; step < kSteps; ++step)
      bits = (bits & ~falling_[step]) | (bits & falling_[step]) >> (1 << step);
    return bits;
#endif
  }

 private:
  std::uint64_t mask_;
#ifndef INAROW_HAS_PEXT
  static constexpr int kSteps = 6;
  std::array<std::uint64_t, kSteps> falling_{};
#endif
};

}  // namespace inarow
