#pragma once

#include <bit>

#include "core/games/gravity/shape.hpp"
#include "core/vector/target.hpp"

namespace inarow {

/// A set of lines: for each direction, the cells at which they start, which are their lowest bits.
/// The directions across the columns come in threes: level, rising and falling.
template <class Bits, int kDirections>
struct LineSet {
  Bits upright;
  std::array<Bits, kDirections> across;

  /// The upright direction counts as the last.
  static constexpr int kAll = kDirections + 1;
  HWY_INLINE Bits& operator[](int direction) {
    return direction < kDirections ? across[direction] : upright;
  }
  HWY_INLINE const Bits& operator[](int direction) const {
    return direction < kDirections ? across[direction] : upright;
  }

  HWY_INLINE Bits any() const {
    Bits found = upright;
    for (const Bits& starts : across) found = found | starts;
    return found;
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
  using Layout = typename Shape::Layout;
  static constexpr int kDirections = Layout::kDirections;
  using Lines = LineSet<Bits, kDirections>;
  using OfOneBoard = Grid<Shape, typename Shape::Word, kFixedK>;

  explicit Grid(const Shape& shape) : source_(shape) {}

  HWY_INLINE const Layout& shape() const { return source_.get(); }
  HWY_INLINE OfOneBoard of_one_board() const { return OfOneBoard(source_); }
  HWY_INLINE int k() const { return kFixedK != 0 ? kFixedK : shape().k; }

  HWY_INLINE Bits up(Bits cells) const { return cells << shape().step_up(); }
  HWY_INLINE Bits down(Bits cells) const { return cells >> shape().step_up(); }
  HWY_INLINE Bits cells_above(Bits marks) const { return shape().cells_above(marks); }
  HWY_INLINE Bits playable_cells(Bits occupied) const {
    return shape().column_tops(occupied) & shape().cells;
  }

  /// The lines that lie wholly within `cells`.
  HWY_INLINE Lines lines_in(Bits cells) const {
    Lines lines;
    lines.upright = starts(cells, shape().step_up());
    each_direction([&](int direction) INAROW_INLINE {
      lines.across[direction] = on_board(starts(cells, shape().step(direction)), direction);
    });
    return lines;
  }

  HWY_INLINE Bits cells_of(const Lines& lines) const {
    Bits cells = sweep(lines.upright, shape().step_up());
    each_direction([&](int direction) INAROW_INLINE {
      cells = cells | sweep(lines.across[direction], shape().step(direction));
    });
    return cells;
  }

  /// Those of `lines` that need at most two of the `empty` cells.
  HWY_INLINE Lines nearly_made(const Lines& lines, Bits empty) const {
    Lines near;
    near.upright = lines.upright & ~thrice(empty, shape().step_up());
    each_direction([&](int direction) INAROW_INLINE {
      near.across[direction] = lines.across[direction] & ~thrice(empty, shape().step(direction));
    });
    return near;
  }

  /// The lines within `cells` that have at most one cell which is not `filled`.
  HWY_INLINE Lines lines_lacking_one(Bits filled, Bits cells) const {
    Lines lines;
    lines.upright = starts_lacking_one(filled, cells, shape().step_up());
    each_direction([&](int direction) INAROW_INLINE {
      lines.across[direction] =
          on_board(starts_lacking_one(filled, cells, shape().step(direction)), direction);
    });
    return lines;
  }

  /// The empty cells at which one more stone completes a line.
  HWY_INLINE Bits threats_of(Bits stones, Bits empty) const {
    Bits found = up(stones);
    for (int length = 2; length < k(); ++length)
      found = found & on(stones, length, shape().step_up());
    each_direction([&](int direction) INAROW_INLINE { found = found | gaps(stones, direction); });
    return empty & found;
  }

  /// The moves after which the opponent, who has `threats`, cannot win at once. A playable threat
  /// must be blocked, and two cannot be. Playing under a threat hands it over:
  ///   . ! . .    ! completes the opponent's line
  ///   . ? . .    ? is ruled out
  HWY_INLINE Bits safe_moves(Bits playable, Bits threats) const {
    const Bits forced = playable & threats;
    const Bits moves = if_any(forced, if_any(without_first(forced), Bits{0}, forced), playable);
    return moves & ~down(threats);
  }

 private:
  /// With layers, a shift along a whole line can be too long for one instruction.
  static constexpr bool kShiftsByCells = !Layout::kHasLids && sizeof(typename Shape::Word) > 8;

  HWY_INLINE static void each_direction(const auto& work) {
#pragma GCC unroll 3
    for (int direction = 0; direction < kDirections; ++direction) work(direction);
  }

  HWY_INLINE Bits on_board(Bits starts, int direction) const {
    if constexpr (Layout::kHasLids) {
      return starts;
    } else {
      return starts & shape().line_starts[direction];
    }
  }

  /// Moved on along a line by some cells, and back.
  HWY_INLINE static Bits on(Bits bits, int cells, int step) {
    for (; kShiftsByCells && cells > 1; --cells) bits = bits << step;
    return bits << cells * step;
  }
  HWY_INLINE static Bits back(Bits bits, int cells, int step) {
    for (; kShiftsByCells && cells > 1; --cells) bits = bits >> step;
    return bits >> cells * step;
  }

  // Both of these double the length of a run at each step.
  HWY_INLINE Bits starts(Bits cells, int step) const {
    int length = 1;
    for (; 2 * length <= k(); length *= 2) cells = cells & back(cells, length, step);
    return length == k() ? cells : cells & back(cells, k() - length, step);
  }

  HWY_INLINE Bits sweep(Bits starts, int step) const {
    int length = 1;
    for (; 2 * length <= k(); length *= 2) starts = starts | on(starts, length, step);
    return length == k() ? starts : starts | on(starts, k() - length, step);
  }

  HWY_INLINE Bits starts_lacking_one(Bits filled, Bits cells, int step) const {
    Bits whole = filled;
    Bits nearly = cells;
    int length = 1;
    for (; 2 * length <= kFixedK; length *= 2) {
      nearly = (whole & back(nearly, length, step)) | (nearly & back(whole, length, step));
      whole = whole & back(whole, length, step);
    }
    if constexpr (std::has_single_bit(unsigned{kFixedK})) return nearly;
    for (; length < k(); ++length) {
      nearly = (whole & back(cells, length, step)) | (nearly & back(filled, length, step));
      whole = whole & back(filled, length, step);
    }
    return nearly;
  }

  /// The starts of the lines that hold three or more of `cells`.
  HWY_INLINE Bits thrice(Bits cells, int step) const {
    Bits once = cells | cells >> step;
    Bits twice = cells & cells >> step;
    Bits found{0};
    for (int index = 2; index < k(); ++index) {
      const Bits next = back(cells, index, step);
      found = found | (twice & next);
      twice = twice | (once & next);
      once = once | next;
    }
    return found;
  }

  /// The bits that have k - 1 stones next to them along one direction, on one side or both. Stones
  /// may be among them.
  HWY_INLINE Bits gaps(Bits stones, int direction) const {
    const int step = shape().step(direction);
    if constexpr (!Layout::kHasLids) {
      Bits whole = stones & stones >> step;
      Bits nearly = stones | stones >> step;
      for (int index = 2; index < k(); ++index) {
        nearly = whole | (nearly & back(stones, index, step));
        whole = whole & back(stones, index, step);
      }
      return sweep(on_board(nearly, direction), step);
    } else if constexpr (kFixedK == 4) {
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
