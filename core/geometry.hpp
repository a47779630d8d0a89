#pragma once

#include <span>
#include <vector>

#include "inarow/rules.hpp"

namespace inarow {

using Cells = std::vector<int>;

/// One step along each direction that a line can take: 4 on a flat board, 13 with layers.
std::span<const Point> directions_of(const Rules& rules);

/// Every run of k cells.
std::vector<Cells> lines_of(const Rules& rules);

/// The same, with those in one row, column or diagonal together and in order along it.
std::vector<Cells> lines_by_ray(const Rules& rules);

/// A line's *flanks*: under `exact`, the cells just beyond its ends, as far as they are on the
/// board. A side that has one of them can never make the line. In other games it has none.
Cells flanks_of(const Rules& rules, const Cells& line);

/// The reflections and rotations that keep the rules, each as the image of every cell. The
/// identity is among them.
std::vector<Cells> symmetries_of(const Rules& rules);

/// Those, and the ones that shuffle the planes of a square or cube of side k = 4: 32 in all on the
/// square, and 192 on Qubic. The identity is the first.
std::vector<Cells> all_symmetries_of(const Rules& rules);

/// All cells, in the order that decides between equally good moves. Without gravity it is reading
/// order. With gravity it goes column by column from the centre outwards, the left one first, layer
/// by layer, and upwards within a column.
Cells cells_in_move_order(const Rules& rules);

}  // namespace inarow
