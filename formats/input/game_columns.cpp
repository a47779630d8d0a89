#include "formats/input/game_columns.hpp"

#include "formats/dataset/writer.hpp"
#include "formats/game_spec.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

/// Such as `17` or `g1`.
bool is_id(std::string_view value) {
  return value.size() <= 1 || (is_digit(value.back()) && !has_any_of(value, "xX"));
}

std::optional<int> count_in(std::string_view value) {
  return is_whole_number(value) ? parse_count(value.substr(0, value.find('.'))) : std::nullopt;
}

/// One side, the count of cells, or two sides in either order.
bool is_size_of(const Rules& game, std::string_view value) {
  const Words sides = split(value, "x[](), ");
  if (sides.size() == 1)
    return (count_in(sides[0]) == game.width && game.width == game.height) ||
           count_in(sides[0]) == game.cells();
  std::vector<int> given;
  for (const std::string_view side : sides) given.push_back(count_in(side).value_or(0));
  std::vector<int> own{game.width, game.height};
  if (game.depth > 1) own.push_back(game.depth);
  return std::ranges::is_permutation(given, own);
}

bool is_true(std::string_view value) { return is_among(value, {"true", "1", "yes"}); }

/// Elsewhere the word may as well say that a score is exact.
bool could_be_exact(const Rules& game) {
  return game.is_free_placement() && game.depth == 1 && std::max(game.width, game.height) > game.k;
}

/// The number that Gomocup gives a rule, or -1.
int number_of_rule(const Rules& game, std::string_view name) {
  return is_five_in_a_row(game) ? parse_count(name).value_or(-1) : -1;
}

bool names_exact(const Rules& game, std::string_view name) {
  return contains(name, "exact") || (is_five_in_a_row(game) && contains(name, "standard")) ||
         number_of_rule(game, name) == 1;
}

bool names_other_rules(const Rules& game, std::string_view value) {
  const std::string name = letters_and_digits(replace_all(value, "è", "e"));
  const auto is_named = [&](std::string_view rule) { return contains(name, rule); };
  const bool names_free_style = is_named("free") || number_of_rule(game, name) == 0;
  return (is_named("misere") && !game.misere) ||
         (game.exact ? names_free_style : names_exact(game, name)) ||
         std::ranges::any_of(split("popout renju caro wild"), is_named) ||
         number_of_rule(game, name) > 1;
}

bool fits(const Rules& game, Role role, std::string_view value) {
  if (value.empty()) return true;

  switch (role) {
    case Role::width:
      return count_in(value) == game.width;
    case Role::height:
      return count_in(value) == game.height;
    case Role::depth:
      return count_in(value) == game.depth;
    case Role::size:
      return is_size_of(game, value);
    case Role::k:
      return count_in(value) == game.k;
    case Role::gravity:
      return is_true(value) == game.gravity;
    case Role::misere:
      return is_true(value) == game.misere;
    case Role::exact:
      return !could_be_exact(game) || is_true(value) == game.exact;
    default:
      return !names_other_rules(game, value);
  }
}

/// A count, or a list of names.
bool are_two_players(std::string_view value) {
  if (const auto number = count_in(value)) return number == 2;
  return !value.starts_with('[') || contains(value, '{') || count_of(',', value) == 1;
}

}  // namespace

GameColumns::GameColumns(const Fields& names, const Columns& cells, const NotationChoice& choice)
    : has_game_(choice.rules.has_value()) {
  // Whoever names both the game and the column of positions has seen the others.
  const bool is_all_named = has_game_ && !choice.column.empty();
  for (std::size_t index = 0; index < names.size(); ++index) {
    const Role role = role_by_name(names[index]);
    const bool is_skipped = is_all_named && role != Role::game && role != Role::export_version;
    if (role >= Role::game && !is_skipped && !is_among(index, cells))
      columns_.push_back({index, names[index], role});
  }
}

const GameColumns::Column* GameColumns::column_named(std::string_view name) const {
  const auto found = std::ranges::find(columns_, name, &Column::name);
  return found != columns_.end() ? &*found : nullptr;
}

std::optional<Rules> GameColumns::game_of_sizes(const Fields& row) const {
  if (has_game_ || column_named("inarow") == nullptr) return std::nullopt;
  Rules rules = Rules::connect4();
  for (const auto& [name, number] :
       {std::pair{"columns", &rules.width}, {"rows", &rules.height}, {"inarow", &rules.k}}) {
    if (const Column* const column = column_named(name))
      *number = parse_count_within(row[column->index], 1, Rules::kMaxCells);
  }
  try {
    rules.validate();
  } catch (const InputError& error) {
    refuse(
        "inarow is taken for Kaggle's, whose games have gravity, and {}; --game names another game",
        error.what());
  }
  return rules;
}

bool GameColumns::says_exact(const Fields& row, const Rules& game) const {
  return std::ranges::any_of(columns_, [&](const Column& column) {
    const std::string value = letters_and_digits(row[column.index]);
    return column.role == Role::exact ? is_true(value)
                                      : column.role == Role::rules && names_exact(game, value);
  });
}

std::optional<Rules> GameColumns::game_named_in(const Fields& row) const {
  for (const Column& column : columns_) {
    if (column.role != Role::game) continue;
    const std::string& value = row[column.index];
    if (auto game = parse_count(value) ? std::nullopt : try_parse_game(value)) {
      game->exact |= could_be_exact(*game) && says_exact(row, *game);
      return game;
    }
    if (mentions_a_larger_game(value) || !(has_game_ || is_id(value)))
      refuse("the game '{}' is not known; --game names it", printable(value));
  }
  return game_of_sizes(row);
}

void GameColumns::check(const Fields& row, const Notation& notation) const {
  const Rules& game = notation.rules;
  if (const auto named = game_named_in(row); named && *named != game)
    refuse("it is of {}, but the file is read as {}", game_name(*named), game_name(game));
  for (const auto& [index, name, role] : columns_) {
    const std::string value = lowercase(row[index]);
    if (role == Role::export_version) {
      if (parse_count(value) != kExportVersion)
        refuse("it is an export of version {}, and this program reads version {}", printable(value),
               kExportVersion);
    } else if (role == Role::players) {
      if (!are_two_players(value))
        refuse("the {} are {}, and a game here has two", printable(name), printable(value));
    } else if (role == Role::base) {
      if ((contains(name, "zero") ? is_true(value) : value == "0") != notation.zero_based)
        refuse("the {} is {}, but --zero-based is {}", printable(name), printable(value),
               notation.zero_based ? "given" : "not given");
    } else if (!is_passed_over(name, role, value) && !fits(game, role, value)) {
      refuse("the {} is {}, but the game is {}; --game names another", printable(name),
             printable(value), game_name(game));
    }
  }
}

/// A game's name has been checked, and its id says nothing. An `n` is more often a count, and is
/// taken for a size only in place of the default game.
bool GameColumns::is_passed_over(std::string_view name, Role role, std::string_view value) const {
  constexpr int kLeastSide = 3;
  if (role == Role::game) return parse_count(value) || try_parse_game(value);
  const int number = parse_count(value).value_or(0);
  return name == "n" && (has_game_ || number < kLeastSide || number > Rules::kMaxWidth);
}

}  // namespace inarow
