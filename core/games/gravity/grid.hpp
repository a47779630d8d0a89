#pragma once

#include "core/games/gravity/shape.hpp"
#include "core/vector/target.hpp"

namespace inarow {

/// A set of lines: for each direction, the cells at which they start. A line starts at its left
/// end, or if it is upright, at its foot.
template <class Bits>
struct LineSet {
  Bits upright;
  Bits level;
  Bits rising;
  Bits falling;

  HWY_INLINE Bits any() const { return upright | level | rising | falling; }

  HWY_INLINE LineSet without(const LineSet& other) const {
    return {upright & ~other.upright, level & ~other.level, rising & ~other.rising,
            falling & ~other.falling};
  }
};

/// A position after a move that leaves the other side no win at once.
template <class Bits>
struct AfterMove {
  Bits mover;
  Bits other;
  Bits empty;
  Bits playable;
  Bits mover_threats;
  bool empty_is_odd;
};

/// The geometry of a gravity board, on one bitboard or on a vector of them. `kFixedK` is the length
/// of a line where it is known at compile time, and 0 elsewhere.
template <class Shape, class B, int kFixedK>
class Grid {
 public:
  using Bits = B;
  using Lines = LineSet<Bits>;

  explicit Grid(const Shape& shape) : source_(shape) {}

  HWY_INLINE const auto& shape() const { return source_.get(); }
  HWY_INLINE int k() const { return kFixedK != 0 ? kFixedK : shape().k; }

  /// The lowest free bit of each column: its lid, if it is full.
  HWY_INLINE Bits column_tops(Bits occupied) const { return occupied + shape().floor; }
  HWY_INLINE Bits playable_cells(Bits occupied) const {
    return column_tops(occupied) & shape().cells;
  }

  /// The cells above any of `marks` in their column.
  HWY_INLINE Bits cells_above(Bits marks) const {
    const Bits stops = marks | shape().lids;
    return ~((stops - shape().floor) ^ stops) & shape().cells;
  }

  /// The whole columns that hold any of `marks`.
  HWY_INLINE Bits columns_of(Bits marks) const {
    const Bits lids = (marks + shape().cells) & shape().lids;
    return lids - (lids >> shape().height);
  }

  /// The lines that lie wholly within `cells`.
  HWY_INLINE Lines lines_in(Bits cells) const {
    return {starts(cells, 1), starts(cells, level_step()), starts(cells, level_step() + 1),
            starts(cells, level_step() - 1)};
  }

  HWY_INLINE Bits cells_of(const Lines& lines) const {
    return sweep(lines.upright, 1) | sweep(lines.level, level_step()) |
           sweep(lines.rising, level_step() + 1) | sweep(lines.falling, level_step() - 1);
  }

  /// Those of `lines` that need at most two of the `empty` cells.
  HWY_INLINE Lines nearly_made(const Lines& lines, Bits empty) const {
    return lines.without({thrice(empty, 1), thrice(empty, level_step()),
                          thrice(empty, level_step() + 1), thrice(empty, level_step() - 1)});
  }

  /// The empty cells at which one more stone completes a line.
  HWY_INLINE Bits threats_of(Bits stones, Bits empty) const {
    Bits stacked = stones << 1;
    for (int length = 2; length < k(); ++length) stacked = stacked & stones << length;
    return empty & (stacked | gaps(stones, level_step()) | gaps(stones, level_step() + 1) |
                    gaps(stones, level_step() - 1));
  }

  /// The moves after which the opponent, who has `threats`, cannot win at once. A playable threat
  /// must be blocked, and two cannot be. Playing under a threat hands it over:
  ///   . ! . .    ! completes the opponent's line
  ///   . ? . .    ? is ruled out
  HWY_INLINE Bits safe_moves(Bits playable, Bits threats) const {
    const Bits forced = playable & threats;
    const Bits moves = if_any(forced, if_any(without_first(forced), Bits{0}, forced), playable);
    return moves & ~(threats >> 1);
  }

  /// Left for right, lids included.
  HWY_INLINE Bits mirrored(Bits bits) const {
    for (int step = 0; step < shape().mirror_steps; ++step) {
      const auto& [left, distance] = shape().mirror_swaps[step];
      if constexpr (sizeof(left) == 8) {
        const Bits change = (bits ^ bits >> distance) & left;
        bits = bits ^ change ^ change << distance;
      } else {  // The distance can pass 63.
        const int half = distance / 2;
        const Bits change = (bits ^ bits >> half >> (distance - half)) & left;
        bits = bits ^ change ^ change << half << (distance - half);
      }
    }
    return bits;
  }

 private:
  HWY_INLINE int level_step() const { return shape().stride(); }

  // Both of these double the length of a run at each step.
  HWY_INLINE Bits starts(Bits cells, int step) const {
    int length = 1;
    for (; 2 * length <= k(); length *= 2) cells = cells & cells >> length * step;
    return length == k() ? cells : cells & cells >> (k() - length) * step;
  }

  HWY_INLINE Bits sweep(Bits starts, int step) const {
    int length = 1;
    for (; 2 * length <= k(); length *= 2) starts = starts | starts << length * step;
    return length == k() ? starts : starts | starts << (k() - length) * step;
  }

  /// The starts of the lines that hold three or more of `cells`.
  HWY_INLINE Bits thrice(Bits cells, int step) const {
    Bits once = cells | cells >> step;
    Bits twice = cells & cells >> step;
    Bits found{0};
    for (int index = 2; index < k(); ++index) {
      const Bits next = cells >> index * step;
      found = found | (twice & next);
      twice = twice | (once & next);
      once = once | next;
    }
    return found;
  }

  /// The bits that have k - 1 stones next to them along one direction, on one side or both.
  HWY_INLINE Bits gaps(Bits stones, int step) const {
    if constexpr (kFixedK == 4) {
      const Bits before = stones << step;
      const Bits after = stones >> step;
      return (before & stones << 2 * step & (after | stones << 3 * step)) |
             (after & stones >> 2 * step & (before | stones >> 3 * step));
    } else {
      // Horner's rule over the ways to split the stones between the two sides. `found` has the
      // splits with at most `before` stones before the bit, each still lacking its nearest
      // k - 1 - `before` stones after it.
      Bits all_before = stones << step;
      Bits found = all_before | stones >> (k() - 1) * step;
      for (int before = 2; before < k(); ++before) {
        all_before = all_before & stones << before * step;
        found = all_before | (found & stones >> (k() - before) * step);
      }
      return found;
    }
  }

  const Shape& source_;
};

}  // namespace inarow
