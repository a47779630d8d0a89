#include "formats/gomocup.hpp"

#include <fmt/format.h>

#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow {

Move move_from_top_left(const Rules& rules, int x, int y, std::string_view written) {
  const Point point{x, rules.height - 1 - y};
  if (rules.contains(point)) return {rules.cell_at(point)};
  refuse("'{}' is off the board of {}x{}", printable(written), rules.width, rules.height);
}

Rules gomoku_of_size(std::string_view size, std::string_view between) {
  const auto sides = split(size, between);
  if (sides.empty() || sides.size() > 2) refuse("'{}' is not the size of a board", printable(size));
  return parse_game(fmt::format("{}x{},k=5", sides.front(), sides.back()));
}

std::string gomocup_name(const Rules& rules, Move move) {
  return fmt::format("{},{}", move.cell % rules.width, move.cell / rules.width);
}

std::optional<Move> parse_gomocup_move(const Rules& rules, std::string_view text) {
  const std::size_t comma = text.find(',');
  const auto x = parse_integer(trim(text.substr(0, comma)));
  const auto y = comma == text.npos ? std::nullopt : parse_integer(trim(text.substr(comma + 1)));
  if (!x || !y) return std::nullopt;
  return move_from_top_left(rules, *x, std::max(*y, -1), text);
}

bool is_exactly_five(std::string_view rule) {
  std::string name(rule);
  std::erase_if(name, is_one_of(" -_"));
  // Gomoku is so called beside renju, and Gomocup's fast games are of free style.
  if (is_among(name, {"", "0", "free", "freestyle", "gomoku", "freestylegomoku", "fastgame"}))
    return false;
  if (is_among(name, {"1", "standard", "standardgomoku", "exact", "exactfive", "exactlyfive"}))
    return true;
  const int bits = parse_count(rule).value_or(0);
  refuse_rule((bits & 4) != 0   ? "renju"
              : (bits & 8) != 0 ? "caro"
              : (bits & 2) != 0 ? "continuous"
                                : rule);
}

}  // namespace inarow
