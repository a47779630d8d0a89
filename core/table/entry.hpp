#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "inarow/score.hpp"

namespace inarow {

/// Bounds and the work that proved them, packed into a few bits: work, upper, lower, from the top.
/// All zeros says nothing about any position, so an empty entry needs no mark of its own.
/// Requires: the game's scores lie within ±2^(kBoundBits - 1).
template <int kBoundBits>
struct PackedBounds {
  static constexpr int kWorkBits = 4;
  static constexpr int kBits = 2 * kBoundBits + kWorkBits;
  static constexpr std::uint64_t kMask = (std::uint64_t{1} << kBits) - 1;
  static constexpr int kFieldMax = (1 << kBoundBits) - 1;
  static constexpr int kMaxScore = 1 << (kBoundBits - 1);

  /// A bound beyond the field's range is weakened, which keeps it true.
  static constexpr std::uint64_t pack(Bounds bounds, std::uint64_t nodes) {
    const std::uint64_t lower = std::clamp(kMaxScore + bounds.lower.value, 0, kFieldMax);
    const std::uint64_t upper = std::clamp(kMaxScore - bounds.upper.value, 0, kFieldMax);
    const auto work = std::min<std::uint64_t>(std::bit_width(nodes), (1 << kWorkBits) - 1);
    return (work << kBoundBits | upper) << kBoundBits | lower;
  }

  static constexpr Bounds unpack(std::uint64_t bits) {
    return {{static_cast<int>(bits & kFieldMax) - kMaxScore},
            {kMaxScore - static_cast<int>(bits >> kBoundBits & kFieldMax)}};
  }

  static constexpr std::uint64_t work_of(std::uint64_t bits) {
    return (bits & kMask) >> 2 * kBoundBits;
  }

  /// Two facts about one position. In every field, more is stronger.
  static constexpr std::uint64_t merge(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t kLower = kFieldMax;
    constexpr std::uint64_t kUpper = kLower << kBoundBits;
    constexpr std::uint64_t kWork = kMask & ~(kLower | kUpper);
    return std::max(a & kLower, b & kLower) | std::max(a & kUpper, b & kUpper) |
           std::max(a & kWork, b & kWork);
  }
};

}  // namespace inarow
