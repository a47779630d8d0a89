#pragma once

#include "formats/input/source.hpp"

// Which columns of a table hold its positions. Names are in lower case.
namespace inarow {

using Columns = std::vector<std::size_t>;

/// Those with one of these names, in which spaces and underscores do not count.
Columns columns_named(const Fields& names, std::string_view wanted);

/// Those that may hold a whole position, and those of a series such as `move1`, `move2`.
Columns position_columns(const Fields& names, const NotationChoice& choice);
Columns move_columns(const Fields& names);

/// The column of each cell in reading order, which may imply the game. Throws InputError.
Columns cell_columns(const Fields& names, const Fields& row, Source& source);

/// A run of these values that could be a board's cells, with spaces between. Else it is empty.
std::string board_among(const Fields& row, const NotationChoice& choice, bool of_numbers = false);

/// Reads a table's row, or an object's values. It throws InputError, as making one does.
using RowReader = std::function<void(const Fields& row, PositionRecord&)>;
RowReader reader_of_rows(Fields names, Fields first_row, Source& source, bool is_object = false);

struct Header {
  char delimiter;
  Fields names;  ///< They are empty if the table has no header.
};

/// If the line could name a position's columns.
std::optional<Header> header_in(std::string_view line, const Source& source);

}  // namespace inarow
