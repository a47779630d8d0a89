#pragma once

#include "formats/file/fields.hpp"
#include "formats/input/format.hpp"

namespace inarow {

struct Header {
  char delimiter;  ///< 0 for a table of one column.
  Fields names;    ///< They are empty if the table has no header.
};

/// Of the rows that are left in the source.
Reader read_table(Source& source, const Header& header, bool is_arff = false);

// In header.cpp. The two differ in name alone: either is read with whichever delimiter it has.
Fit csv_begins_at(Source& source, std::size_t line);
Fit tsv_begins_at(Source& source, std::size_t line);
Reader open_table(Source& source);

// In arff.cpp.
Fit arff_begins_at(Source& source, std::size_t line);
Reader open_arff(Source& source);

}  // namespace inarow
