#pragma once

#include "formats/position/symbols.hpp"

// One line of a drawing. Text is in lower case, and has been through `plain`.
namespace inarow {

inline int rows_in_a_board(const Rules& rules) { return rules.height * rules.depth; }

/// How all the rows of one drawing are written.
struct RowStyle {
  bool has_left_label = false;
  bool has_right_label = false;
  bool has_doubled_bars = false;
};

/// The styles that a line could have.
std::vector<RowStyle> styles_of(std::string_view line);

struct Row {
  std::string_view label;
  Words cells;  ///< A border leaves a gap before the first, or after the last.
  bool has_bars = false;
};

/// Nothing if the line lacks the style's labels.
std::optional<Row> split_row(std::string_view line, RowStyle style, const Rules& rules);

enum class GridLine {
  other,
  row,          ///< Of the game's width.
  damaged_row,  ///< With a cell too few or too many.
  numbers,      ///< A row only beside rows of x and o: its cells' numbers, or their scores.
  rule,
  heading,  ///< The labels of the columns, or of a layer.
  row_or_rule,
  row_or_heading,
};

GridLine kind_of(std::string_view line, const Rules& rules);

inline bool is_row(GridLine kind) {
  return kind == GridLine::row || kind == GridLine::damaged_row || kind == GridLine::numbers;
}
inline bool may_be_heading(GridLine kind) {
  return kind == GridLine::heading || kind == GridLine::row_or_heading;
}
inline bool is_in_doubt(GridLine kind) {
  return kind == GridLine::row_or_rule || kind == GridLine::row_or_heading;
}

/// Whether labels count from 0, 1 or a, or down to it, and begin again after every so many.
bool count_up(const Words& labels, int period);
bool count_down(const Words& labels, int period);

}  // namespace inarow
