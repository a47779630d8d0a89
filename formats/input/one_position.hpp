#pragma once

#include "formats/notation.hpp"

// A position that is given as one text, as an argument is, is read as a file of it would be.
namespace inarow {

/// Whether a text has several lines, or is a record that only a format's reader knows.
bool needs_a_format(std::string_view text, const Rules& rules);

/// Throws InputError unless the text holds exactly one position.
Reading read_one_position(const Notation& notation, std::string_view text);

}  // namespace inarow
