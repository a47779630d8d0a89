#pragma once

#include "formats/input/line.hpp"
#include "formats/text.hpp"
#include "inarow/rules.hpp"

namespace inarow {

/// A line, and what is left of it without its comment and without what a spreadsheet adds.
struct SourceLine : Line {
  enum class Kind {
    blank,
    comment,
    hashes,  ///< As `###`: a comment, or an empty row of a board that has `#` for a blank.
    content,
  };

  /// The game says how long a board can be.
  SourceLine(Line line, const Rules& rules);

  Kind kind;
  std::string content;  ///< It keeps one space at its end, where that may be a cell.
  std::string lower;    ///< The same in lower case.
  std::string comment;  ///< In lower case, from its `#` on.

  std::string_view trimmed() const { return trim(lower); }
};

/// Without the quotes and empty fields that a spreadsheet adds if it takes a line for one cell.
std::string unwrapped(std::string_view line);

}  // namespace inarow
