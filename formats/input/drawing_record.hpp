#pragma once

#include "formats/input/format.hpp"
#include "formats/position/drawings.hpp"

// Which lines of a file are one drawing.
namespace inarow {

/// Whether a drawing begins at this line. A line such as `1 2 3` is moves, or else the labels above
/// a board. If a drawing `is_expected`, even a pipe's next line is waited for to tell which.
Fit drawing_begins_at(Source& source, std::size_t line, const Rules& rules, bool is_expected);

/// The lines of a drawing, or of several with nothing between them, but for blank ones.
struct Drawing {
  std::vector<Line> lines;
  std::deque<std::string> texts;  ///< What is drawn in each.
  std::vector<DrawnLine> drawn;   ///< They refer to the texts.
};

/// Requires: one begins at the first line.
Drawing take_drawing(Source& source);

/// Takes the border and the labels under a drawing that has been taken.
void skip_footer(Source& source);

}  // namespace inarow
