#pragma once

#include "core/games/gravity/grid.hpp"
#include "core/vector/wide_lanes.hpp"

// What proofs need of a position. Whatever else the prover has does no harm: another stone can at
// most end the game sooner, and in its owner's favour.
namespace inarow {

/// The prover's stones that are in lines of its own, and the lines that the opponent could make if
/// the prover had no stone on them. A line that is already full may be among those, since both
/// sides have a stone on it in any unfinished game.
///
///   . . . .    Here x needs its three stones for the threat at !,
///   x x ! x    and any one stone on the floor, whoever has the
///   ? ? . ?    other two.
template <class Grid>
struct Needs {
  typename Grid::Bits stones;
  typename Grid::Lines blocked;
};

/// Those of one child, from those of a vector of children.
template <class Grid>
HWY_INLINE auto lane_of(const Needs<Grid>& all, int lane) {
  Needs<typename Grid::OfOneBoard> one{lane_of(all.stones, lane), {}};
#pragma GCC unroll 13
  for (int direction = 0; direction < Grid::Lines::kAll; ++direction)
    one.blocked[direction] = lane_of(all.blocked[direction], lane);
  return one;
}

/// That the mover has no win at once, and that the waiter, who has `stones` and `threats`, wins at
/// once after every move that is not safe. Those moves are ruled out by two playable threats; or by
/// one, and any just above it; or else by all that are just above a playable cell.
template <class Grid, class Word = typename Grid::Bits>
HWY_INLINE Needs<Grid> needs_of_unsafe_moves(const Grid& grid, Word occupied, Word stones,
                                             Word threats) {
  const Word playable = grid.playable_cells(occupied);
  const Word forced = playable & threats;
  const Word first = first_of(forced);
  const Word others = if_any(forced ^ first, first_of(forced ^ first),
                             threats & grid.up(if_any(forced, forced, playable)));
  return {stones & grid.cells_of(grid.lines_in(stones | first | others)),
          grid.lines_lacking_one(occupied, occupied | playable)};
}

/// Adds that each of a vector of `moves` has a safe reply. The first of its `replies` stays safe
/// while the lines are blocked that the mover could then make at once.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE void add_needs_of_safe_replies(const Grid& grid, Bits occupied, Bits moves, Bits replies,
                                          Needs<typename Grid::OfOneBoard>& needs) {
  const Bits filled = occupied | moves;
  const Bits next = if_any(moves, grid.playable_cells(filled | first_of(replies)), Bits{0});
  const auto lines = grid.lines_lacking_one(filled, filled | next);
#pragma GCC unroll 13
  for (int direction = 0; direction < Grid::Lines::kAll; ++direction)
    needs.blocked[direction] |= union_of(lines[direction]);
}

}  // namespace inarow
