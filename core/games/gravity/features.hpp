#pragma once

#include <array>
#include <cstdint>

#include "core/games/gravity/follow_up.hpp"
#include "core/vector/lanes.hpp"

// What the move order sees of a position: counts of cells and lines that mean the same on a board
// of any size. They only order the search, so none of them has to be sound.
namespace inarow {

/// The features of a vector of children, two to a lane, 16 bits each.
struct Features {
  static constexpr int kCount = 34;

  std::array<Lanes::Array<Lanes::kCount>, kCount / 2> pairs;

  /// Those that count all live lines, or the cells or plies that are left.
  static constexpr bool is_large(int feature) {
    return feature == 8 || feature == 18 || feature >= 31;
  }

  int get(int feature, int lane) const {
    return static_cast<std::int16_t>(pairs[feature / 2][lane] >> feature % 2 * 16);
  }
};

/// A vector of positions just after a move.
template <class Bits>
struct Moved {
  Bits move;
  Bits mover;
  Bits other;
  Bits mover_threats;
  Bits replies;
  int empty_before;
  int horizon;
};

/// The cells that no sensible game reaches. The game ends at a cell that is a threat of both
/// players, since whoever finds it playable wins, and at the upper of two stacked threats of one
/// player, since blocking the lower one hands it over.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Bits unreachable_cells(const Grid& grid, Bits threats, Bits other_threats) {
  return grid.cells_above((threats & other_threats) | (threats & grid.up(threats)) |
                          (other_threats & grid.up(other_threats)));
}

/// 2 in the centre, 0 at the edge, 1 between.
HWY_INLINE Lanes centrality(const auto& shape, const auto& move) {
  return count(move & shape.middle) + count(move & shape.inner);
}

/// The lines that are not upright. A rising and a falling one from the same cell count as one.
HWY_INLINE Lanes count_across(const auto& lines) {
  Lanes total = 0;
  for (std::size_t level = 0; level < lines.across.size(); level += 3) {
    total = total + count(lines.across[level]) +
            count(lines.across[level + 1] | lines.across[level + 2]);
  }
  return total;
}

template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Features describe_moves(const Grid& grid, const Moved<Bits>& moved) {
  Features features;
  int next = 0;
  const auto add = [&](Lanes first, Lanes second)
                       INAROW_INLINE { features.pairs[next++].store(0, first | second << 16); };

  // A forced reply is played first, since what it leaves is what the move is worth.
  const Bits forced = moved.mover_threats & moved.replies;
  const Bits other = moved.other | forced;
  const Bits empty = (moved.mover | other) ^ grid.shape().cells;
  const Bits playable = grid.playable_cells(moved.mover | other);
  const Bits mover_threats = moved.mover_threats ^ forced;
  const Bits other_threats = grid.threats_of(other, empty);
  const Bits open = empty ^ unreachable_cells(grid, mover_threats, other_threats);
  const Bits top = grid.shape().top_parity;

  const auto add_side = [&](Bits stones, Bits threats, Bits opposing_threats) INAROW_INLINE {
    const Bits waiting = threats & open & ~playable;
    const auto live = grid.lines_in(stones | (open & ~grid.up(opposing_threats)));
    const auto near = grid.nearly_made(live, open);
    const Bits makers = grid.cells_of(near) & open & ~threats;  // a stone here makes a threat
    add(count(waiting & top), count(waiting & ~top));
    add(count(makers & top), count(makers & ~top));
    add(count(makers & playable), count(makers & grid.up(playable)));
    add(count(threats & grid.up(playable)),
        count(makers & (grid.up(threats) | grid.down(threats))));
    add(count_across(live), count_across(near));
    return count(near.upright);
  };
  const Lanes mover_uprights = add_side(moved.mover, mover_threats, other_threats);
  add(mover_uprights, add_side(other, other_threats, mover_threats));

  const FollowUpPlan plan(
      grid, {moved.mover, other, empty, playable, mover_threats, moved.empty_before % 2 == 0});
  add(count(plan.leader_lines()), count(playable & top));
  add(count(moved.replies), count(forced));
  add(count(other_threats & playable), count(grid.cells_above(moved.move) & mover_threats));
  add(count(grid.cells_above(moved.move)), count(moved.move & top));
  add(centrality(grid.shape(), moved.move), count(open));
  add(moved.horizon, moved.empty_before - moved.horizon);
  return features;
}

}  // namespace inarow
