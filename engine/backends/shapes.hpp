#pragma once

// A family compiles its search once for each shape: a fixed board such as `7x6`, or any board that
// fits `64`, `128`, `256` or `512` bits. With CMake's INAROW_ONLY, a build has just one and
// compiles quickly.

#include <string>
#include <string_view>

#include "core/bits.hpp"
#include "core/only_best.hpp"
#include "inarow/errors.hpp"

namespace inarow {

#ifdef INAROW_ONLY_SHAPE
inline constexpr std::string_view kOnlyShape = INAROW_ONLY_SHAPE;
#else
inline constexpr std::string_view kOnlyShape;
#endif

template <BitWord Word>
inline constexpr std::string_view kShapeOf = sizeof(Word) == 8    ? "64"
                                             : sizeof(Word) == 16 ? "128"
                                             : sizeof(Word) == 32 ? "256"
                                                                  : "512";

constexpr bool is_built(std::string_view shape) {
  if (kHasOnlyBest && shape.starts_with("switches")) return false;
  return kOnlyShape.empty() || shape == kOnlyShape;
}

[[noreturn]] inline void refuse_unbuilt(std::string_view shape) {
  throw InputError("this search needs the shape " + std::string(shape) +
                   ", and this build has only " + std::string(kOnlyShape));
}

}  // namespace inarow
