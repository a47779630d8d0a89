#pragma once

#include "core/games/gravity/grid.hpp"
#include "core/games/technique.hpp"
#include "inarow/score.hpp"

namespace inarow {

/// What the side that has just moved, the follower, can make sure of with no search at all, by
/// answering every move of the other side, the leader, on the cell above it (Allis's claimeven).
///
///   f f f f    The follower claims the top cell of each column and every second cell below it.
///   l l l l    A column with an odd number of empty cells starts with a spare cell, b. Spare cells
///   f f f f    are answered in pairs, one with another, so there must be an even number of them.
///   l l l l    The leader is granted all of them, and every other cell that is not claimed.
///   b x b o
///
/// With an odd number of empty cells one spare cell would be left over. The follower then needs a
/// threat on an unclaimed row, and claims that row's parity in its column. The top of that column
/// then does not come out even, but the game ends at the threat before that matters. Without such a
/// threat the follower claims nothing, and the leader is granted every empty cell.
template <class Bits>
struct FollowUpPlan {
  /// The leader cannot win, except along a line that starts at one of these.
  Bits leader_lines;
  /// If the leader does not win and there is one of these, the follower wins.
  Bits follower_lines;
  /// Cells that are still empty when the game ends.
  Bits never_played;

  /// A bit for each lane in which the follower is sure of `target`. A win scores one more for every
  /// two cells that are left empty.
  HWY_INLINE unsigned lanes_reaching(Score target) const {
    const unsigned cannot_lose = empty_lanes(leader_lines);
    if (target <= Score{0}) return cannot_lose;
    return cannot_lose & ~empty_lanes(follower_lines) &
           empty_lanes(less(count(never_played), 2 * (target.value - 1)));
  }
};

/// The side that has moved is the follower.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE FollowUpPlan<Bits> follow_up(const Grid& grid, const AfterMove<Bits>& in) {
  Bits claimed = grid.shape().top_parity;
  if (in.empty_is_odd) {
    const Bits lever = first_of(in.mover_threats & ~claimed & ~in.playable);
    claimed = if_any(lever, claimed ^ grid.shape().columns_of(lever), Bits{0});
  }
  const Bits rows = claimed;
  claimed = claimed & in.empty & ~in.playable;

  // A claimed threat ends the game, so nobody gets above it.
  const Bits never_played = grid.cells_above(in.mover_threats & claimed);
  const auto own = grid.lines_in(in.mover | claimed);
  const auto lines = grid.lines_in(in.other | (in.empty & ~claimed & ~never_played));

  // A follower who claims nothing is free to block every upright line, which matters when the
  // leader has no other.
  const Bits upright = in.empty_is_odd ? if_any(rows, lines.upright, Bits{0}) : lines.upright;

  // A line that lies above one of the follower's in each of its columns comes too late (Allis's
  // aftereven): all the cells under it are filled first.
  Bits in_time{0};
  for (int level = 0; level < Grid::kDirections; level += 3) {
    const auto not_above = [&](Bits starts, int direction) INAROW_INLINE {
      return starts & ~grid.cells_above(own.across[direction]);
    };
    const Bits rising = not_above(lines.across[level + 1], level + 1);
    in_time = in_time | not_above(lines.across[level] | rising, level) |
              not_above(lines.across[level + 2], level + 2);
  }
  return {upright | in_time, own.any(), never_played};
}

struct FollowUp : PruningRule {
  static constexpr const char* kName = "follow_up";

  HWY_INLINE static std::optional<bool> settle(const auto& grid, const auto& children,
                                               unsigned lanes, Score target) {
    if ((follow_up(grid, children).lanes_reaching(target) & lanes) != 0) return true;
    return std::nullopt;
  }
};

}  // namespace inarow
