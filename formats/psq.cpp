// Piskvork's .psq: a head, a line `x,y,time` for each move, and then maybe the engines' names and a
// status. Gomocup adds a last line with the winner and the league, which alone tells the rule.

#include <span>

#include "formats/game_record.hpp"
#include "formats/gomocup.hpp"
#include "formats/regex.hpp"

namespace inarow {
namespace {

/// The league of a line such as `1,Freestyle15_2`, without what follows its name. Empty for any
/// other line.
std::string_view league_in(std::string_view line) {
  const Words parts = groups(line, R"(^\s*-?\d+\s*,\s*(free[ -]style|[a-z]{2,}))"_re);
  return parts.empty() ? "" : parts[0];
}

}  // namespace

GameRecord parse_psq(std::string_view text) {
  const std::string lower = lowercase(text);
  const Words lines = split(lower, "\r\n");
  const Words head = split(lines[0], " ,");
  GameRecord game{gomoku_of_size(head.size() > 1 ? head[1] : "", "x")};
  game.doubt = "the record does not say whether its rule is free style, exactly five or renju";
  bool has_ended = false;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const Words fields = split(line, ", \t");
    const bool is_move = fields.size() >= 2 && parse_count(fields[0]) && parse_count(fields[1]);
    if (is_move && (has_ended || fields.size() > 3))
      refuse("'{}' is not one of the moves", printable(line));
    if (is_move) {
      const Move move =
          move_from_top_left(game.rules, *parse_count(fields[0]) - 1, *parse_count(fields[1]) - 1,
                             fmt::format("{},{}", fields[0], fields[1]));
      game.moves += game.rules.cell_name(move.cell) + ' ';
    } else if (const std::string_view league = league_in(line); !league.empty()) {
      need_free_style(league);
      game.doubt = "";
    } else if (!has_ended && matches(line, R"(^\s*\d+\s*,)"_re)) {
      refuse("'{}' is not a move such as 8,8,0", printable(line));
    }
    has_ended = !is_move && (has_ended || !fields.empty());
  }
  return game;
}

}  // namespace inarow
