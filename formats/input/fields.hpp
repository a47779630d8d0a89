#pragma once

#include "formats/regex.hpp"

namespace inarow {

using Fields = std::vector<std::string>;

/// The fields of a row of CSV, TSV or ARFF, without their quotes and the spaces around them. Spaces
/// as delimiters count once however many they are, and with a delimiter of 0 the row is one field.
Fields split_fields(std::string_view row, char delimiter, bool* has_open_quote = nullptr);

/// Without the quotes and empty fields that a spreadsheet adds if it takes a line for one cell.
std::string unwrapped(std::string_view line);

/// Without the empty ones at the end, but for the first `least`.
Fields trimmed(Fields fields, std::size_t least = 1);

}  // namespace inarow
