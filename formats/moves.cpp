#include "formats/notation.hpp"

namespace inarow {
namespace {

/// A move is a word, but a letter begins a new one, and so does a digit where no number has two.
Words move_words(const Notation& notation, std::string_view text) {
  if (notation.rules.has_column_moves() && std::ranges::none_of(text, is_digit))
    return find_all(text, R"([^,\s'"])"_re);
  if (notation.last_number() <= 9) return find_all(text, R"(\d|[^,\s'"\d]+(?:\d[\d:]*)?)"_re);
  return find_all(text, R"(\d[^,\s'"]*|[^,\s'"\d]+(?:\d[\d:]*)?)"_re);
}

Move drop_in(const Board& board, int column, std::string_view name) {
  if (const auto move = board.drop(column)) return *move;
  refuse("column {} is full", name);
}

Move read_move(const Notation& notation, const Board& board, std::string_view word) {
  const Rules& rules = notation.rules;
  const bool drops = rules.has_column_moves();
  if (const auto number = parse_count(word)) {
    const int first = notation.first_number(), last = notation.last_number();
    if (*number < first || *number > last)
      refuse("there is no such {}: they go from {} to {}{}", drops ? "column" : "cell", first, last,
             word.size() > 2 ? ", with commas between moves" : "");
    return drops ? drop_in(board, *number - first, word) : Move{*number - first};
  }
  if (is_digit(word[0])) refuse("not a number");
  const int column = word[0] - 'a';
  if (drops && word.size() == 1 && rules.contains({column})) return drop_in(board, column, word);
  const Words numbers = groups(word, R"(^[a-z](\d+)(?::(\d+))?$)"_re);
  if (numbers.empty() || (rules.depth > 1 && numbers[1].empty()))
    refuse("not a cell such as {}", rules.depth == 1 ? "a1" : "a1:1");
  const Point point{column, *parse_count(numbers[0]) - 1, parse_count(numbers[1]).value_or(1) - 1};
  if (rules.contains(point)) return {rules.cell_at(point)};
  refuse("off the board, which goes from {} to {}", rules.cell_name(rules.cell_at({})),
         rules.cell_name(rules.cell_at({rules.width - 1, rules.height - 1, rules.depth - 1})));
}

/// OpenSpiel writes a move as `x(row,column)` from the top left, or with gravity as `x3`.
Move read_action(const Reading& game, std::string_view word) {
  const Rules& rules = game.board.rules();
  const char side = "xo"[game.moves.size() % 2];
  const Words numbers = split(word.substr(1), "(), \t'\"");
  const auto number = [&](std::size_t at) { return parse_count(numbers[at]).value_or(-1); };
  Point point{-1};
  if (rules.has_column_moves() && numbers.size() == 1) point = {number(0)};
  if (!rules.gravity && numbers.size() == 2) point = {number(1), rules.height - 1 - number(0)};
  if (!rules.contains(point) || word[0] != side) refuse("not a move of {} on this board", side);
  return rules.gravity ? drop_in(game.board, point.column, numbers[0]) : Move{rules.cell_at(point)};
}

}  // namespace

Reading Notation::read_moves(std::string_view text, const Board& start) const {
  if (count_of('"', text) % 2 == 1) refuse("a quote is opened and not closed");
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  if (is_list) text = trim(text.substr(1, text.size() - 2), ", \t\n\r\f\v'\"");
  if (is_list && !zero_based && matches(text, R"(^\d)"_re)) {
    const std::string cause = "a list in brackets may count from 0 or from 1";
    throw Refusal(
        Refusal::Code::base_in_doubt,
        cause + ": give --format openspiel or --zero-based for 0, and leave the brackets out for 1",
        cause, {});
  }
  if (!rules.has_column_moves() && matches(text, R"(^\d++,\d++(\s++\d++,\d++)++\s*$)"_re))
    refuse("each pair may be two moves, or a row and a column: write them as 1,2,3,4 or as b2 c1");
  const bool may_be_columns = rules.has_column_moves() && rules.width <= 'o' - 'a';
  const bool is_named = matches(text, may_be_columns ? R"(^x[(\d])"_re : R"(^x\()"_re);
  const Words words = is_named ? find_all(text, "[xo][^xo]*"_re) : move_words(*this, text);
  if (words.empty() && !text.empty()) refuse("there is no move between the commas");
  const auto refusal_at = [&](const std::string_view& word, Refusal::Code code,
                              const std::string& cause, std::string_view advice = "") {
    const Refusal::Place place{static_cast<int>(&word - words.data()) + 1, printable(word)};
    return Refusal(code, fmt::format("move {} ('{}'): {}{}", place.move, place.word, cause, advice),
                   cause, place);
  };
  // With the wrong base, an earlier move may well be illegal too, so this is looked for first.
  const auto zero = std::ranges::find(words, 0, parse_count);
  if (!zero_based && zero != words.end() && std::all_of(words.begin(), words.end(), parse_count))
    throw refusal_at(*zero, Refusal::Code::zero_among_moves, "numbers count from 1",
                     "; --zero-based may be meant");
  Reading game{start, "", {}};
  for (const std::string_view& word : words) try {
      if (game.board.is_finished()) refuse("the game is already over");
      if (is_digit(word[0]) != is_digit(words[0][0])) refuse("numbers and names are mixed");
      const Move move = is_named ? read_action(game, word) : read_move(*this, game.board, word);
      game.board.play(game.moves.emplace_back(move));
    } catch (const InputError& error) {
      throw refusal_at(word, Refusal::Code::bad_move, error.what());
    }
  if (is_list) game.word = as_word(replace_all(text, R"([,\s'"]+)"_re, ","));
  if (is_named) game.word = as_word(move_names(game.moves));
  return game;
}

Move Notation::parse_move(const Board& board, std::string_view word) const {
  if (word.empty()) refuse("there is no move");
  const Move move = read_move(*this, board, lowercase(word));
  Board(board).play(move);
  return move;
}

bool is_game(const Rules& rules, std::string_view text) {
  text = trim(text, "[] \t");
  const auto reads = [&](const Notation& notation) {
    return unless_refused([&] { return notation.read_moves(text, Board(rules)); }).has_value();
  };
  return !text.empty() && (reads({rules, false}) || reads({rules, true}));
}

}  // namespace inarow
