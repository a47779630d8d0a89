#include "formats/input/columns.hpp"

#include <map>

#include "formats/game_spec.hpp"
#include "formats/symbols.hpp"

namespace inarow {
namespace {

Columns columns_where(const Fields& fields, const auto& test) {
  Columns columns;
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (test(fields[column])) columns.push_back(column);
  }
  return columns;
}

std::optional<Rules> game_of(const Columns& cells, const NotationChoice& choice) {
  for (const Rules& rules : {choice.rules.value_or(Rules()), Rules::connect4(), Rules()}) {
    if (cells.size() > 1 && std::ssize(cells) == rules.cells()) return rules;
  }
  return std::nullopt;
}

/// `a1` or `a1:2`; `r0c2`, `cell_0_2` or `x2y0`, from the top; `tr` or `top-right`; `ne`.
enum Naming { by_square, by_numbers, by_sides, by_compass };

/// The layer, row and column of the cell so named. They sort in reading order.
std::optional<std::array<int, 3>> place_of(std::string_view name, Naming naming) {
  std::vector<int> numbers;
  for (const auto digits : find_all(name, R"(\d+)"_re)) numbers.push_back(*parse_count(digits));
  const auto has = [&](Regex part) { return matches(name, part) ? 1 : 0; };
  if (naming == by_square && has(R"(^[a-z]\d+(:\d+)?$)"_re))
    return {{numbers.size() > 1 ? numbers[1] : 0, -numbers[0], name[0]}};
  const int row = has(R"(\d[^\dry]*+[ry]\D*+\d)"_re);  // It is the second number if r or y says so.
  if (naming == by_numbers && numbers.size() == 2) return {{0, numbers[row], numbers[1 - row]}};
  if (naming == by_sides && has("^[tmb][lmr]$|top|upper|bottom|lower|left|right|middle|cent"_re))
    return {{0, has("^b.$|bottom|lower"_re) - has("^t.$|top|upper"_re),
             has("^.r$|right"_re) - has("^.l$|left"_re)}};
  if (naming != by_compass || !has("^([ns][we]?|[wce])$"_re)) return std::nullopt;
  return {{0, has("s"_re) - has("n"_re), has("e"_re) - has("w"_re)}};
}

/// The column of each cell, if names of one kind make up a game's board.
Columns named_cells(const Fields& names, const NotationChoice& choice) {
  for (const Naming naming : {by_square, by_numbers, by_sides, by_compass}) {
    Columns cells = columns_where(names, [&](auto& name) { return place_of(name, naming); });
    const auto place = [&](std::size_t column) { return *place_of(names[column], naming); };
    std::ranges::sort(cells, {}, place);
    const auto rules = game_of(cells, choice);
    if (!rules || std::ranges::adjacent_find(cells, {}, place) != cells.end()) continue;
    if (place(cells.back())[2] - place(cells[0])[2] == rules->width - 1) return cells;
  }
  return {};
}

/// The longest series of names such as `pos1`, `pos2` and so on.
Columns longest_series(const Fields& names) {
  std::map<std::string_view, std::map<int, std::size_t>> all;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const Words parts = groups(names[column], R"(^(.*\D|)(\d+)$)"_re);
    if (!parts.empty()) all[parts[0]][*parse_count(parts[1])] = column;
  }
  Columns longest;
  for (const auto& [stem, series] : all) {
    const int first = series.begin()->first;
    const bool is_unbroken = first <= 1 && series.rbegin()->first - first == std::ssize(series) - 1;
    if (!is_unbroken || series.size() <= std::max<std::size_t>(1, longest.size())) continue;
    longest.clear();
    for (const auto& [number, column] : series) longest.push_back(column);
  }
  return longest;
}

/// The first run of values that could be cells. A number beside letters is an id or a label.
Columns run_of_cells(const Fields& row, bool of_numbers) {
  Columns run = columns_where(row, [&](auto& value) {
    return !value.empty() && is_symbol(lowercase(value)) && is_whole_number(value) == of_numbers;
  });
  while (!run.empty() && run.back() - run[0] >= run.size()) run.pop_back();
  return run;
}

}  // namespace

Columns columns_named(const Fields& names, std::string_view wanted) {
  return columns_where(names, [words = split(wanted)](auto& name) {
    return is_among(replace_all(name, "[_ ]"_re, ""), words);
  });
}

Columns position_columns(const Fields& names, const NotationChoice& choice) {
  const std::string chosen = choice.column.empty() ? "position" : lowercase(choice.column);
  Columns columns = columns_where(names, [&](auto& name) { return name == chosen; });
  if (!columns.empty() || !choice.column.empty()) return columns;
  columns = columns_named(names, "board moves sequence state");
  return !columns.empty() ? columns : columns_named(names, "grid squares boardstate");
}

Columns move_columns(const Fields& names) {
  const Columns series = longest_series(names);
  const Regex move = R"(^m\d+$|move|ply|turn|action|step)"_re;
  return !series.empty() && matches(names[series[0]], move) ? series : Columns();
}

Columns cell_columns(const Fields& names, const Fields& row, Source& source) {
  const Columns named = named_cells(names, source.choice), series = longest_series(names);
  for (const Columns& run : {named, series, run_of_cells(row, false), run_of_cells(row, true)}) {
    const auto rules = game_of(run, source.choice);
    if (!rules) continue;
    source.imply_game(*rules);
    if (const Rules& game = source.notation.rules; rules != game)
      refuse("the table has cells of {}, but is read as {}", game_name(*rules), game_name(game));
    if (run == named) return run;
    // Under gravity a wrong order shows, as stones that float. Elsewhere the names must vouch.
    const auto is_out_of_order = [&](std::size_t one, std::size_t next) {
      return names[one] > names[next] || matches(names[one], R"(.\D$)"_re);
    };
    if (!rules->gravity && run != series &&
        std::ranges::adjacent_find(run, is_out_of_order) != run.end())
      refuse("the columns' names do not say which cell is which; name them as a1, or 1 to N");
    // Only UCI writes b for a blank, and with gravity it goes column by column from the bottom.
    const auto is_b = [&](std::size_t column) { return lowercase(row[column]) == "b"; };
    const bool is_uci = source.choice.format == InputFormat::uci || std::ranges::any_of(run, is_b);
    Columns cells = run;
    // Names that go 7 8 9, 4 5 6, 1 2 3 are those of a keypad.
    if (run.size() == 9 && run[0] == run[6] + 6) std::ranges::sort(cells);
    for (int cell = 0; is_uci && rules->has_column_moves() && cell < rules->cells(); ++cell)
      cells[cell] = run[rules->point_of(cell).column * rules->height + rules->point_of(cell).row];
    return cells;
  }
  refuse("the table has no column named position, board or moves, nor cells; --column names one");
}

std::string board_among(const Fields& row, const NotationChoice& choice, bool of_numbers) {
  const Columns run = run_of_cells(row, of_numbers);
  std::string cells;
  for (const std::size_t column : game_of(run, choice) ? run : Columns())
    cells += row[column] + ' ';
  return cells;
}

std::optional<Header> header_in(std::string_view line, const Source& source) {
  const NotationChoice& choice = source.choice;
  for (const char delimiter : {',', ';', '\t', ' '}) {
    const Fields names = split_fields(line, delimiter);
    if (names.size() == 1 && delimiter != '\t') continue;  // A tab may follow an empty name.
    // A title may well hold the word "position", and the names of cells may be a game's moves.
    if (delimiter == ' ' && (names.size() != 2 || !matches(line, "score|result"_re))) break;
    const bool has_parts = !move_columns(names).empty() || !named_cells(names, choice).empty() ||
                           game_of(longest_series(names), choice);
    if (position_columns(names, choice).empty() && !(has_parts && choice.column.empty())) continue;
    if (!is_game(source.notation.rules, line))
      return Header{names.size() > 1 ? delimiter : '\0', names};
  }
  return std::nullopt;
}

}  // namespace inarow
