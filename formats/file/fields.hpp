#pragma once

#include "formats/input/columns.hpp"

namespace inarow {

/// The fields of a row of CSV, TSV or ARFF, without their quotes and the spaces around them. Spaces
/// as delimiters count once however many they are, and with a delimiter of 0 the row is one field.
Fields split_fields(std::string_view row, char delimiter, bool* has_open_quote = nullptr);

/// Without the empty ones at the end, but for the first `least`.
Fields trimmed(Fields fields, std::size_t least = 1);

}  // namespace inarow
