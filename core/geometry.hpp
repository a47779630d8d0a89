#pragma once

#include <span>
#include <vector>

#include "core/rules.hpp"

namespace inarow {

using Cells = std::vector<int>;

/// One step along each direction that a line can take: 4 on a flat board, 13 with layers.
std::span<const Point> directions_of(const Rules& rules);

/// Every run of k cells.
std::vector<Cells> lines_of(const Rules& rules);

/// The reflections and rotations that keep the rules, each as the image of every cell. The
/// identity is among them.
std::vector<Cells> symmetries_of(const Rules& rules);

/// All cells, in the order that decides between equally good moves. Without gravity it is reading
/// order. With gravity it goes column by column from the centre outwards, the left one first, layer
/// by layer, and upwards within a column.
Cells cells_in_move_order(const Rules& rules);

}  // namespace inarow
