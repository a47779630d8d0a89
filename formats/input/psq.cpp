// Piskvork's .psq: a head, a line `x,y,time` for each move, from 1, and then maybe the engines'
// names and a status. Gomocup adds a last line with the winner and the league, which alone tells
// the rule.

#include "formats/gomocup.hpp"
#include "formats/input/game_record.hpp"

namespace inarow {
namespace {

bool is_head(const SourceLine& line) { return line.lower.starts_with("piskvorky"); }

/// The league of a line such as `1,Freestyle15_2`, without what follows its name. Empty for any
/// other line.
std::string_view league_in(std::string_view line) {
  const std::size_t comma = line.find(',');
  if (comma == line.npos || !parse_integer(trim(line.substr(0, comma)))) return "";
  const std::string_view name = trim(line.substr(comma + 1));
  if (name.starts_with("free style") || name.starts_with("free-style")) return "freestyle";
  const std::size_t letters = std::ranges::find_if_not(name, is_letter) - name.begin();
  return letters >= 2 ? name.substr(0, letters) : "";
}

GameRecord parse_psq(const std::vector<std::string>& lines) {
  const Words head = split(lines[0], " ,");
  GameRecord game{gomoku_of_size(head.size() > 1 ? head[1] : "", "x")};
  game.doubt = "the record does not say whether its rule is free style, exactly five or renju";
  bool has_ended = false;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const auto numbers = integers_in(line).value_or(std::vector<int>());
    const bool is_move = numbers.size() >= 2;
    if (is_move && (has_ended || numbers.size() > 3))
      refuse("'{}' is not one of the moves", printable(line));
    if (is_move) {
      const Words words = split(line, ",; \t");
      game.add_move(numbers[0] - 1, numbers[1] - 1, fmt::format("{},{}", words[0], words[1]));
    } else if (const std::string_view league = league_in(line); !league.empty()) {
      game.is_exact = is_exactly_five(league);
      game.doubt = "";
    } else if (!has_ended && numbers.empty() && contains(line, ',') &&
               parse_count(trim(line.substr(0, line.find(','))))) {
      refuse("'{}' is not a move such as 8,8,0", printable(line));
    }
    has_ended = !is_move;
  }
  return game;
}

}  // namespace

Fit psq_begins_at(Source& source, std::size_t line) {
  return is_head(*source.peek(line)) ? Fit::yes : Fit::no;
}

/// A game ends where the next begins.
Reader open_psq(Source& source) {
  return [&source, is_named = source.has_game()] {
    if (source.skip_to_content() == nullptr) return false;
    SourceLine head = source.take();
    std::vector<std::string> lines{head.lower};
    for (std::size_t bytes = 0; source.skip_to_content() != nullptr && !is_head(*source.peek());) {
      const SourceLine line = source.take();
      head.is_cut |= line.is_cut || (bytes += line.text.size()) > Source::kMaxRecordBytes;
      if (!head.is_cut) lines.push_back(line.lower);
    }
    source.add(head, [&](PositionRecord& record) {
      if (!is_head(head)) refuse("a game of .psq begins with Piskvorky");
      read_game(parse_psq(lines), is_named, source, record);
    });
    source.imply_game(Rules::gomoku());
    return true;
  };
}

}  // namespace inarow
