#pragma once

#include "core/wide_uint.hpp"
#include "inarow/score.hpp"

// The terms of partition search.
//
// The *prover* of an answer is the side to move if that reaches its target, and otherwise the side
// that waits. A pattern *proves* an answer if that is also the answer in every unfinished position
// with the same *frame* in which the prover meets the pattern. Under gravity a frame is the heights
// of the columns.
namespace inarow {

/// A set of conditions on one side's stones, a bit for each: those that a position meets, or those
/// that a proof needs. What they mean is the game's.
using Pattern = Uint256;

/// The lowest bits of a pattern stay empty, for a table to use.
inline constexpr int kReservedPatternBits = 14;

/// Whether the side to move reaches a target, and a pattern that proves it.
struct PatternAnswer {
  Pattern pattern;
  bool reached;
};

/// A position and a target, as a table of patterns sees them. No frame is all zeros.
template <class Frame>
struct PatternQuestion {
  Frame frame;
  Score target;
  const Pattern& mover_meets;
  const Pattern& waiter_meets;
  /// So that a parent can ask about a child without making it.
  const Pattern& last_move_meets = waiter_meets;
};

}  // namespace inarow
