#include "formats/input/game_record.hpp"

#include <limits>

#include "formats/game_spec.hpp"
#include "formats/gomocup.hpp"

namespace inarow {

void GameRecord::add_move(int x, int y, std::string_view written) {
  moves += rules.cell_name(move_from_top_left(rules, x, y, written).cell) + ' ';
}

void read_game(const GameRecord& game, bool is_named, Source& source, PositionRecord& record) {
  Rules own = game.rules;
  own.exact = game.is_exact.value_or(is_named && source.rules().exact);
  source.imply_game(own);
  if (!game.doubt.empty() && !is_named) {
    if (own.exact) refuse("{}; if it is Gomoku, give --game {}", game.doubt, game_name(own));
    refuse("{0}; if it is free-style Gomoku, give --game {1}, and for exactly five {1},exact",
           game.doubt, game_name(own));
  }
  // A user may name another length of line, for a record of the same board.
  const Rules& rules = source.rules();
  if (rules != Rules{.width = own.width, .height = own.height, .k = rules.k, .exact = own.exact})
    refuse("it is a game of {}, but is read as {}", game_name(own), game_name(rules));
  record.read(source.notation, game.moves);
}

void need_named_game(Source& source, std::string_view format) {
  const Rules& rules = source.rules();
  const SourceLine* const first = source.skip_to_content();
  if (first == nullptr || (source.has_game() && !rules.gravity && rules.depth == 1)) return;
  source.fail(*first, fmt::format("this is read as the format {}, which does not give the board's "
                                  "size: give --game, with a flat board and no gravity",
                                  format));
}

std::optional<std::vector<int>> integers_in(std::string_view line) {
  constexpr int kFarOffAnyBoard = std::numeric_limits<int>::max() / 2;
  std::vector<int> numbers;
  for (const std::string_view word : split(line, ",; \t")) {
    const bool is_negative = word.starts_with('-');
    const auto size = parse_count(word.substr(is_negative ? 1 : 0));
    if (!size) return std::nullopt;
    numbers.push_back(std::min(*size, kFarOffAnyBoard) * (is_negative ? -1 : 1));
  }
  return numbers;
}

}  // namespace inarow
