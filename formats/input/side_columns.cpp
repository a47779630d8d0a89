#include "formats/input/side_columns.hpp"

#include "formats/position/symbols.hpp"

namespace inarow {

SideColumns::SideColumns(const Fields& names, const Columns& used, const NotationChoice& choice)
    : names_(names) {
  for (std::size_t column = 0; column < names.size(); ++column) {
    const Role role = role_by_name(names[column]);
    // Whoever names the column of positions has seen the others.
    if (is_among(column, used) || (role != Role::to_move && !choice.column.empty())) continue;
    if (role == Role::to_move || role == Role::side) sides_.push_back(column);
    if (role == Role::first_player) first_players_.push_back(column);
    if (role == Role::none) unknown_.push_back(column);
  }
}

std::optional<Stone> SideColumns::side_in(const Fields& row, const PositionRecord& position,
                                          std::string_view cells) {
  const int stones = position.board->stones();
  is_told_ = stones % 2 == 1 || !position.moves.empty();
  std::optional<Stone> side;
  const auto hear = [&](std::size_t column, std::optional<Stone> named) {
    if (named && side && named != side)
      refuse("the {} contradicts another column", printable(names_[column]));
    if (named) side = named;
  };
  for (const std::size_t column : sides_) hear(column, side_by(column, row, stones, cells));
  is_told_ |= side.has_value();
  for (const std::size_t column : first_players_)
    hear(column, side_by_first_player(column, row, position, cells));
  if (is_told_ || side) return side;
  for (const std::size_t column : unknown_) {
    if (may_name_a_side(names_[column], lowercase(row[column])))
      doubt(column, row, "may say who is to move");
  }
  return std::nullopt;
}

std::optional<Stone> SideColumns::side_by(std::size_t column, const Fields& row, int stones,
                                          std::string_view cells) {
  const std::string& name = names_[column];
  const int number = parse_count(row[column]).value_or(-1);
  if (name == "turn") {
    counts_turns_ |= number == 0 || number > 2;
    if (number == 2 && stones == 2 && !counts_turns_)
      doubt(column, row, "may be O, or count the moves");
    if (number == stones || number == stones + 1) return std::nullopt;
  }
  // OpenSpiel calls the second player 1.
  if (number == 1 && stones % 2 == 1 && contains(name, "player")) return std::nullopt;
  std::string word = lowercase(row[column]);
  if (name.starts_with('x')) word = word == "true" ? "x" : word == "false" ? "o" : "?";
  const auto side = side_of(word, cells);
  if (!side) doubt(column, row, "is not x or o");
  return side;
}

/// A number may count the players from 0 or from 1, so only a symbol is believed.
std::optional<Stone> SideColumns::side_by_first_player(std::size_t column, const Fields& row,
                                                       const PositionRecord& position,
                                                       std::string_view cells) const {
  const std::string word = lowercase(row[column]);
  const Stone first =
      is_whole_number(word) ? Stone::none : side_of(word, cells).value_or(Stone::none);
  if (!position.moves.empty() && (first == Stone::o || is_among(word, {"2", "-1"})))
    refuse("the {} is {}, but moves are read with X first; pass over this with --column",
           printable(names_[column]), printable(word));
  if (first == Stone::none) {
    doubt(column, row, "may say who is to move");
    return std::nullopt;
  }
  return position.board->stones() % 2 == 0 ? first : opponent_of(first);
}

void SideColumns::doubt(std::size_t column, const Fields& row, std::string_view how) const {
  if (is_told_ && role_by_name(names_[column]) != Role::to_move) return;
  refuse("the {} '{}' {}; give the side in a column to_move, or pass over this with --column",
         printable(names_[column]), printable(row[column]), how);
}

}  // namespace inarow
