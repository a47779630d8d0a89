#include "formats/game_record.hpp"

#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow {

bool is_game_record(std::string_view text) {
  text = trim(text);
  return text.starts_with('(') ? trim(text.substr(1)).starts_with(';')
                               : text.size() >= 9 && lowercase(text.substr(0, 9)) == "piskvorky";
}

GameRecord parse_game_record(std::string_view text) {
  text = trim(text);
  return text.starts_with('(') ? parse_sgf(text) : parse_psq(text);
}

std::string moves_in_record(std::string_view text, const Rules& rules) {
  const GameRecord game = parse_game_record(text);
  if (game.rules == rules) return game.moves;
  refuse("it is a game of {}, but is read as {}", game_name(game.rules), game_name(rules));
}

}  // namespace inarow
