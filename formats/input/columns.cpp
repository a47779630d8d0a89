#include "formats/input/columns.hpp"

#include <map>

#include "formats/game_spec.hpp"
#include "formats/position/forms.hpp"
#include "formats/position/symbols.hpp"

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

/// The layer, row and column of a cell. They sort in reading order.
using Place = std::array<int, 3>;
using Naming = std::optional<Place> (*)(std::string_view name);

std::vector<int> numbers_within(std::string_view name) {
  std::string digits(name);
  std::ranges::replace_if(digits, std::not_fn(is_digit), ' ');
  std::vector<int> numbers;
  for (const std::string_view number : split(digits)) numbers.push_back(*parse_count(number));
  return numbers;
}

/// `a1` or `a1:2`.
std::optional<Place> by_square(std::string_view name) {
  if (!is_cell_name(name)) return std::nullopt;
  const std::vector<int> numbers = numbers_within(name);
  return Place{numbers.size() > 1 ? numbers[1] : 0, -numbers[0], name[0]};
}

/// `r0c2`, `cell_0_2` or `x2y0`, from the top. The row is first, unless an r or a y says not.
std::optional<Place> by_numbers(std::string_view name) {
  const std::vector<int> numbers = numbers_within(name);
  if (numbers.size() != 2) return std::nullopt;
  const std::size_t first = name.find_first_of("0123456789");
  const std::size_t row =
      has_any_of(name.substr(first, name.find_last_of("0123456789") - first), "ry") ? 1 : 0;
  return Place{0, numbers[row], numbers[1 - row]};
}

/// `tr` or `top-right`.
std::optional<Place> by_sides(std::string_view name) {
  if (name.size() == 2 && contains("tmb", name[0]) && contains("lmr", name[1]))
    return Place{0, static_cast<int>(std::string_view("tmb").find(name[0])) - 1,
                 static_cast<int>(std::string_view("lmr").find(name[1])) - 1};
  const auto has = [&](std::string_view one, std::string_view other) {
    return contains(name, one) || contains(name, other) ? 1 : 0;
  };
  const Place place{0, has("bottom", "lower") - has("top", "upper"),
                    has("right", "right") - has("left", "left")};
  return place != Place{} || has("middle", "cent") == 1 ? std::optional(place) : std::nullopt;
}

/// `ne`.
std::optional<Place> by_compass(std::string_view name) {
  if (!is_among(name, split("nw n ne w c e sw s se"))) return std::nullopt;
  const auto has = [&](char point) { return contains(name, point) ? 1 : 0; };
  return Place{0, has('s') - has('n'), has('e') - has('w')};
}

/// The column of each cell, if names of one kind make up a game's board.
Columns named_cells(const Fields& names, const NotationChoice& choice) {
  for (const Naming naming : {by_square, by_numbers, by_sides, by_compass}) {
    Columns cells = columns_where(names, [&](auto& name) { return naming(name); });
    const auto place = [&](std::size_t column) { return *naming(names[column]); };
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
    const std::string_view name = names[column];
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    if (const auto number = parse_count(name.substr(stem.size()))) all[stem][*number] = column;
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

Columns columns_with(Role role, const Fields& names) {
  return columns_where(names, [&](const std::string& name) { return role_by_name(name) == role; });
}

Columns position_columns(const Fields& names, const NotationChoice& choice) {
  if (!choice.column.empty())
    return columns_where(
        names, [chosen = lowercase(choice.column)](auto& name) { return name == chosen; });
  for (const Role role : {Role::position, Role::board_or_moves, Role::grid}) {
    if (Columns columns = columns_with(role, names); !columns.empty()) return columns;
  }
  return {};
}

Columns move_columns(const Fields& names) {
  const Columns series = longest_series(names);
  if (series.empty()) return {};
  const std::string_view stem = trim(names[series[0]], "0123456789");
  const auto is_in_stem = [&](std::string_view part) { return contains(stem, part); };
  return stem == "m" || std::ranges::any_of(split("move ply turn action step"), is_in_stem)
             ? series
             : Columns();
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
      return names[one] > names[next] || (names[one].size() > 1 && !is_digit(names[one].back()));
    };
    if (!rules->gravity && run != series &&
        std::ranges::adjacent_find(run, is_out_of_order) != run.end())
      refuse("the columns' names do not say which cell is which; name them as a1, or 1 to N");
    // Only UCI writes b for a blank, and with gravity it goes column by column from the bottom.
    const auto is_b = [&](std::size_t column) { return lowercase(row[column]) == "b"; };
    const bool is_uci = source.choice.format == "uci" || std::ranges::any_of(run, is_b);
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

bool names_a_position(const Fields& names, const NotationChoice& choice) {
  if (!position_columns(names, choice).empty()) return true;
  return choice.column.empty() &&
         (!move_columns(names).empty() || !named_cells(names, choice).empty() ||
          game_of(longest_series(names), choice));
}

}  // namespace inarow
