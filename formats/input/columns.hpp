#pragma once

#include "formats/input/roles.hpp"
#include "formats/input/source.hpp"

// Which columns of a table hold its positions. Names are in lower case.
namespace inarow {

using Fields = std::vector<std::string>;
using Columns = std::vector<std::size_t>;

Columns columns_with(Role role, const Fields& names);

/// Those that may hold a whole position, and those of a series such as `move1`, `move2`.
Columns position_columns(const Fields& names, const NotationChoice& choice);
Columns move_columns(const Fields& names);

/// The column of each cell in reading order, which may imply the game. Throws InputError.
Columns cell_columns(const Fields& names, const Fields& row, Source& source);

/// A run of these values that could be a board's cells, with spaces between. Else it is empty.
std::string board_among(const Fields& row, const NotationChoice& choice, bool of_numbers = false);

/// Whether these could be a table's header.
bool names_a_position(const Fields& names, const NotationChoice& choice);

}  // namespace inarow
