#pragma once

#include <memory>

#include "formats/input/source.hpp"

// CSV, TSV and ARFF, with a column of positions or a column for each cell.
namespace inarow {

struct TableHeader {
  char delimiter;
  std::vector<std::string> names;  ///< In lower case. They are empty if the table has no header.
};

/// The header, if the line names a column of positions or one for each cell.
std::optional<TableHeader> find_header(std::string_view line, const NotationChoice& choice);

/// A header without names, if the line is a row with a field for each cell of a board.
std::optional<TableHeader> find_cell_row(std::string_view line, const NotationChoice& choice);

/// The names in a line, if it could be the header above a row like this.
std::optional<TableHeader> as_header_for(std::string_view line, const TableHeader& row);

/// Takes the lines of an ARFF file up to its rows. Throws InputError.
TableHeader read_arff_header(Source& source);

/// What a table's columns hold.
struct TableLayout {
  TableHeader header;
  std::optional<std::size_t> position{};
  std::vector<std::size_t> cells{};  ///< The column of each cell, if there is no `position`.
  std::vector<std::size_t> labels{};
  bool labels_are_for_x = false;
  std::vector<std::size_t> move_labels{};
  bool move_labels_are_weak = false;
  std::optional<std::size_t> to_move{};
  std::optional<std::size_t> game{};
  std::optional<std::size_t> version{};
};

/// Works that out from the header and a row, and settles the source's game. Throws InputError.
TableLayout lay_out(TableHeader header, const Source::Line& row, Source& source);

/// Requires: the header has been taken.
std::unique_ptr<RecordReader> read_table(Source& source, TableLayout layout);

inline constexpr std::string_view kExportVersionKey = "export_version";
inline constexpr int kExportVersion = 1;

/// Both throw InputError.
void check_export_version(std::string_view version);
void check_same_game(const std::optional<Rules>& named, const Rules& rules);

}  // namespace inarow
