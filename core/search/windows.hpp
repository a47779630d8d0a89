#pragma once

#include "core/score.hpp"

namespace inarow {

/// The next score to test, on the way from these bounds to an exact score. Any choice above the
/// lower bound and up to the upper one is right; this one is cheap.
constexpr Score next_target(Bounds known, int /*empty_cells*/) {
  const int lower = known.lower.value;
  const int upper = known.upper.value;
  const int middle = lower + (upper - lower) / 2;
  return Score{middle <= 0 ? std::min(middle, lower / 2) : std::max(middle, upper / 2)}.next();
}

}  // namespace inarow
