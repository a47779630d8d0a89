#pragma once

#include <bit>

#include "core/games/gravity/needs.hpp"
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
template <class Grid>
class FollowUpPlan {
  using Bits = typename Grid::Bits;
  using Lines = typename Grid::Lines;

 public:
  /// The side that has moved is the follower.
  HWY_INLINE FollowUpPlan(const Grid& grid, const AfterMove<Bits>& in) : grid_(grid), in_(in) {
    rows_ = grid.shape().top_parity;
    if (in.empty_is_odd) {
      const Bits lever = first_of(in.mover_threats & ~rows_ & ~in.playable);
      rows_ = if_any(lever, rows_ ^ grid.shape().columns_of(lever), Bits{0});
    }
    const Bits claimed = rows_ & in.empty & ~in.playable;
    // A claimed threat ends the game, so nobody gets above it.
    never_played_ = grid.cells_above(in.mover_threats & claimed);
    granted_ = in.empty & ~claimed & ~never_played_;
    own_ = grid.lines_in(in.mover | claimed);
  }

  /// The leader cannot win, except along a line that starts at one of these.
  HWY_INLINE Bits leader_lines() const {
    Lines lines = lines_in_time(in_.other);
    // A follower who claims nothing is free to block every upright line, which matters when the
    // leader has no other.
    if (in_.empty_is_odd) lines.upright = if_any(rows_, lines.upright, Bits{0});
    return lines.any();
  }

  /// A bit for each lane in which the follower is sure of `target`. If the leader does not win and
  /// the follower has a line, the follower wins, and scores one more for every two cells that are
  /// left empty.
  HWY_INLINE unsigned lanes_reaching(Score target) const {
    const unsigned cannot_lose = empty_lanes(leader_lines());
    if (target <= Score{0}) return cannot_lose;
    return cannot_lose & ~empty_lanes(own_.any()) &
           ~lanes_less(count(never_played_), 2 * (target.value - 1));
  }

  /// The plan goes the same way while the follower keeps the stones of its lines, which include its
  /// claimed threats, and blocks each line that the leader would make in time with all the rest.
  HWY_INLINE Needs<Grid> needs() const {
    const Bits stones = in_.mover & grid_.cells_of(own_);
    Lines lines = lines_in_time(in_.other | (in_.mover ^ stones));
    if (in_.empty_is_odd) {
      // Only an upright line that the leader makes at once comes too soon to be blocked.
      const Bits at_once = grid_.lines_in(in_.mover | in_.other | in_.playable).upright;
      lines.upright = if_any(rows_, lines.upright, at_once);
    }
    return {stones, lines};
  }

 private:
  /// The lines of a leader who has `stones`. One that lies above one of the follower's in each of
  /// its columns comes too late (Allis's aftereven): all the cells under it are filled first.
  HWY_INLINE Lines lines_in_time(Bits stones) const {
    Lines lines = grid_.lines_in(stones | granted_);
    for (int level = 0; level < Grid::kDirections; level += 3) {
      const auto above = [&](int direction)
                             INAROW_INLINE { return grid_.cells_above(own_.across[direction]); };
      lines.across[level] = lines.across[level] & ~above(level);
      lines.across[level + 1] = lines.across[level + 1] & ~above(level) & ~above(level + 1);
      lines.across[level + 2] = lines.across[level + 2] & ~above(level + 2);
    }
    return lines;
  }

  const Grid& grid_;
  AfterMove<Bits> in_;
  Bits rows_;  // those that the follower claims
  Bits never_played_;
  Bits granted_;  // the empty cells that the leader may get
  Lines own_;     // the lines that the follower will make
};

struct FollowUp : PruningRule {
  static constexpr const char* kName = "follow_up";

  HWY_INLINE static std::optional<bool> settle(const auto& grid, const auto& children,
                                               unsigned lanes, Score target, const auto& choose) {
    const FollowUpPlan plan(grid, children);
    const unsigned sure = plan.lanes_reaching(target) & lanes;
    if (sure == 0) return std::nullopt;
    choose(std::countr_zero(sure), plan.needs());
    return true;
  }
};

}  // namespace inarow
