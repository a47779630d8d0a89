#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/game_spec.hpp"
#include "formats/input/fields.hpp"
#include "formats/input/table.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

using Names = std::vector<std::string>;
using Columns = std::vector<std::size_t>;

bool is_mark(const std::string& field) {
  return field.size() == 1 && kCellMarks.find(lowercase(field)) != kCellMarks.npos;
}

Names lowercase_fields(std::string_view line, char delimiter) {
  return split_fields(lowercase(unwrapped(line)), delimiter).values;
}

Columns columns_named(const Names& names, std::initializer_list<std::string_view> wanted) {
  Columns columns;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (is_among(names[column], wanted)) columns.push_back(column);
  }
  return columns;
}

Columns position_columns(const Names& names, const NotationChoice& choice) {
  if (!choice.column.empty()) return columns_named(names, {lowercase(choice.column)});
  const Columns plainly = columns_named(names, {"position"});
  return !plainly.empty() ? plainly : columns_named(names, {"board", "moves", "sequence", "state"});
}

/// The larger comes first, since its cells' names include the other's.
std::vector<Rules> likely_games(const NotationChoice& choice) {
  std::vector<Rules> games{Rules::connect4(), Rules::tictactoe()};
  if (choice.rules) games.insert(games.begin(), *choice.rules);
  return games;
}

/// The column of each cell, if all are named: as `a1`, or as UCI's files name tic-tac-toe's.
Columns named_cells(const Names& names, const Rules& rules) {
  constexpr std::array<std::string_view, 3> kRows{"top", "middle", "bottom"};
  constexpr std::array<std::string_view, 3> kColumns{"left", "middle", "right"};
  const bool is_three_by_three = rules.width == 3 && rules.cells() == 9;
  Columns cells;
  for (int cell = 0; cell < rules.cells(); ++cell) {
    Columns found = columns_named(names, {rules.cell_name(cell)});
    if (found.empty() && is_three_by_three) {
      const std::string_view row = kRows[cell / 3];
      const std::string_view column = kColumns[cell % 3];
      found = columns_named(names, {fmt::format("{}-{}-square", row, column),
                                    fmt::format("{}{}", row[0], column[0])});
    }
    if (found.size() != 1) return {};
    cells.push_back(found[0]);
  }
  return cells;
}

/// The first run of fields that are cells.
Columns marked_cells(const Names& fields) {
  Columns run;
  for (auto field = std::find_if(fields.begin(), fields.end(), is_mark);
       field != fields.end() && is_mark(*field); ++field) {
    run.push_back(field - fields.begin());
  }
  return run;
}

std::optional<Rules> game_of_size(std::size_t cells, const NotationChoice& choice) {
  for (const Rules& rules : likely_games(choice)) {
    if (cells > 1 && cells == static_cast<std::size_t>(rules.cells())) return rules;
  }
  return std::nullopt;
}

void lay_out_cells(TableLayout& layout, const Source::Line& row, Source& source) {
  for (const Rules& rules : likely_games(source.choice)) {
    layout.cells = named_cells(layout.header.names, rules);
    if (!layout.cells.empty()) return source.name_game(rules, row);
  }
  const Names fields = lowercase_fields(row.text, layout.header.delimiter);
  const Columns run = marked_cells(fields);
  const auto rules = game_of_size(run.size(), source.choice);
  if (!rules) {
    source.fail(row,
                "the table has no column named position, board or moves, and its cells are "
                "not x, o and b; --column names the column of positions");
  }
  source.name_game(*rules, row);
  // Only UCI writes b for a blank, and with gravity it goes column by column from the bottom.
  const bool is_uci = source.choice.format == InputFormat::uci ||
                      std::find(fields.begin(), fields.end(), "b") != fields.end();
  for (int cell = 0; cell < rules->cells(); ++cell) {
    const Point point = rules->point_of(cell);
    const bool is_by_column = is_uci && rules->has_column_moves();
    layout.cells.push_back(run[is_by_column ? point.column * rules->height + point.row : cell]);
  }
}

void lay_out_labels(TableLayout& layout) {
  const Names& names = layout.header.names;
  layout.labels = columns_named(names, {"score", "result"});
  if (layout.version) {
    layout.move_labels_are_weak = columns_named(names, {"score"}).empty();
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (names[column].starts_with(layout.move_labels_are_weak ? "value_" : "score_")) {
        layout.move_labels.push_back(column);
      }
    }
  }
  if (!layout.labels.empty()) return;
  layout.labels = columns_named(names, {"label", "class", "outcome", "value"});
  if (layout.position) return;
  layout.labels_are_for_x = true;
  const std::size_t after = *std::max_element(layout.cells.begin(), layout.cells.end()) + 1;
  if (layout.labels.empty() && after + 1 == names.size()) layout.labels = {after};
}

}  // namespace

std::optional<TableHeader> find_header(std::string_view line, const NotationChoice& choice) {
  const std::vector<Rules> games = likely_games(choice);
  for (const char delimiter : {',', ';', '\t', ' '}) {
    const Names names = lowercase_fields(line, delimiter);
    // A title may well hold the word "position".
    if (delimiter == ' ' &&
        (names.size() != 2 || columns_named(names, {"score", "result"}).empty()))
      break;
    // `a1,b1,c1,...` alone is a list of moves.
    const bool names_cells = std::any_of(games.begin(), games.end(), [&](const Rules& rules) {
      const Columns cells = named_cells(names, rules);
      return !cells.empty() && (names.size() > cells.size() || !is_digit(names[0].back()));
    });
    if (!names_cells && position_columns(names, choice).empty()) continue;
    return TableHeader{names.size() == 1 ? '\n' : delimiter, names};
  }
  return std::nullopt;
}

std::optional<TableHeader> find_cell_row(std::string_view line, const NotationChoice& choice) {
  for (const char delimiter : {',', ';', '\t'}) {
    Names fields = lowercase_fields(line, delimiter);
    if (!game_of_size(marked_cells(fields).size(), choice)) continue;
    while (fields.back().empty()) fields.pop_back();
    return TableHeader{delimiter, Names(fields.size())};
  }
  return std::nullopt;
}

std::optional<TableHeader> as_header_for(std::string_view line, const TableHeader& row) {
  Names names = lowercase_fields(line, row.delimiter);
  while (names.size() > row.names.size() && names.back().empty()) names.pop_back();
  if (names.size() != row.names.size() || marked_cells(names).size() > 1) return std::nullopt;
  return TableHeader{row.delimiter, names};
}

TableHeader read_arff_header(Source& source) {
  constexpr std::size_t kMostAttributes = 1024;
  TableHeader header{',', {}};
  while (source.peek() != nullptr) {
    Source::Line line = source.take();
    std::replace(line.text.begin(), line.text.end(), '\t', ' ');
    const Names words = lowercase_fields(trim(line.text, ",; "), ' ');
    if (!words.empty() && words[0] == "@data") return header;
    if (words.size() > 1 && words[0] == "@attribute") header.names.push_back(words[1]);
    if (header.names.size() > kMostAttributes) {
      source.fail(line, fmt::format("there are over {} attributes", kMostAttributes));
    }
  }
  throw InputError(source.name() + ": the ARFF file has no line @data");
}

TableLayout lay_out(TableHeader header, const Source::Line& row, Source& source) {
  while (header.names.size() > 1 && header.names.back().empty() && !header.names[0].empty()) {
    header.names.pop_back();
  }
  TableLayout layout{std::move(header)};
  const Names& names = layout.header.names;
  const auto first_named = [&](std::string_view name) {
    const Columns found = columns_named(names, {name});
    return found.empty() ? std::nullopt : std::optional(found[0]);
  };
  layout.to_move = first_named("to_move");
  layout.game = first_named("game");
  layout.version = first_named(kExportVersionKey);
  const Names fields = lowercase_fields(row.text, layout.header.delimiter);
  if (layout.game && *layout.game < fields.size()) {
    if (const auto rules = try_parse_game(fields[*layout.game])) source.name_game(*rules, row);
  }
  const Columns positions = position_columns(names, source.choice);
  if (positions.size() > 1) {
    source.fail(row,
                fmt::format("the columns {} and {} may both hold positions; --column names one",
                            printable(names[positions[0]]), printable(names[positions[1]])));
  }
  if (positions.empty()) {
    lay_out_cells(layout, row, source);
  } else {
    layout.position = positions[0];
  }
  lay_out_labels(layout);
  return layout;
}

}  // namespace inarow
