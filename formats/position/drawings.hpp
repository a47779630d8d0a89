#pragma once

#include <span>

#include "formats/position/grid.hpp"

namespace inarow {

struct DrawnLine {
  std::string_view text;  ///< With any spaces at its end.
  GridLine kind;
};

struct DrawnBoard {
  std::string letters;    ///< `x`, `o` or `.` for each cell.
  std::size_t first_row;  ///< Its index among the lines.
};

/// The boards of one drawing, or of several with nothing between them. Every way to take the lines
/// that are in doubt is tried, and those that make whole boards must agree. Throws InputError.
std::vector<DrawnBoard> read_drawings(std::span<const DrawnLine> lines, const Rules& rules);

/// Whether the lines are a board, or are refused, whatever lines may follow.
bool is_whole_drawing(std::span<const DrawnLine> lines, const Rules& rules);

}  // namespace inarow
