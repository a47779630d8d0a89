// Moves as numbers, cells, letters for columns, or OpenSpiel's named actions.

#include <fmt/ranges.h>

#include "formats/position/forms.hpp"

namespace inarow {
namespace {

using Kind = Token::Kind;

constexpr auto kIsJoiner = is_one_of("-_>");

std::size_t length_of_run(std::string_view text, auto is_in_run) {
  return std::ranges::find_if_not(text, is_in_run) - text.begin();
}

/// A letter begins a new move, and so does a digit where no number has two.
std::size_t length_of_move(std::string_view text, const Notation& notation) {
  if (is_digit(text[0])) return notation.last_number() <= 9 ? 1 : length_of_run(text, is_digit);
  if (notation.rules.has_column_moves() && is_letter(text[0]) &&
      std::ranges::none_of(text, is_digit))
    return 1;
  const std::size_t letters = length_of_run(text, [](char c) { return !is_digit(c); });
  return letters + length_of_run(text.substr(letters), is_one_of("0123456789:"));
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
  if (!is_cell_name(word) || (rules.depth > 1 && !contains(word, ':')))
    refuse("not a cell such as {}", rules.depth == 1 ? "a1" : "a1:1");
  const Words numbers = split(word.substr(1), ":");
  const Point point{column, *parse_count(numbers[0]) - 1,
                    numbers.size() > 1 ? *parse_count(numbers[1]) - 1 : 0};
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

Refusal refusal_at(const Words& words, const std::string_view& word, Refusal::Code code,
                   const std::string& cause, std::string_view advice = "") {
  const Refusal::Place place{static_cast<int>(&word - words.data()) + 1, printable(word)};
  return {code, fmt::format("move {} ('{}'): {}{}", place.move, place.word, cause, advice), cause,
          place};
}

Reading play(const Board& start, const Words& words, const auto& move_of) {
  Reading game{start, "", {}};
  game.moves.reserve(words.size());
  for (const std::string_view& word : words) try {
      if (game.board.is_finished()) refuse("the game is already over");
      if (is_digit(words[0][0]) ? is_letter(word[0]) : is_digit(word[0]))
        refuse("numbers and names are mixed");
      const Move move = move_of(game, word);
      game.board.play(game.moves.emplace_back(move));
    } catch (const InputError& error) {
      throw refusal_at(words, word, Refusal::Code::bad_move, error.what());
    }
  return game;
}

Reading play_moves(const Notation& notation, const Board& start, const Words& words) {
  // With the wrong base, an earlier move may well be illegal too, so this is looked for first.
  const auto zero = std::ranges::find(words, 0, parse_count);
  if (!notation.zero_based && zero != words.end() &&
      std::all_of(words.begin(), words.end(), parse_count)) {
    throw refusal_at(words, *zero, Refusal::Code::zero_among_moves, "numbers count from 1",
                     "; --zero-based may be meant");
  }
  return play(start, words, [&](const Reading& game, std::string_view word) {
    return read_move(notation, game.board, word);
  });
}

/// Where there is no column o, `x3` cannot be a cell.
bool are_named_actions(std::string_view text, const Rules& rules) {
  text = trim(text, "'\" ");
  const bool may_be_columns = rules.has_column_moves() && rules.width <= 'o' - 'a';
  return text.starts_with("x(") ||
         (may_be_columns && text.size() > 1 && text[0] == 'x' && is_digit(text[1]));
}

Reading play_actions(const Notation& notation, const Board& start, std::string_view text) {
  Words words;
  for (text = trim(text, "'\",; "); !text.empty();) {
    words.push_back(text.substr(0, text.find_first_of("xo", 1)));
    text.remove_prefix(words.back().size());
  }
  Reading game = play(start, words, read_action);
  game.word = Notation::as_word(notation.move_names(game.moves));
  return game;
}

/// As in `1,2 3,1` or `(7, 7), (8, 8)`: one thing between the two of a pair, and another between
/// pairs.
bool are_pairs(std::string_view text) {
  if (!has_any_of(text, ",-_") || std::ranges::any_of(text, is_letter)) return false;
  const Words between = split(trim(text, "[](){},; "), "0123456789");
  if (between.size() < 3 || between.size() % 2 == 0 || between[0] == between[1]) return false;
  for (std::size_t at = 2; at < between.size(); ++at) {
    if (between[at] != between[at % 2]) return false;
  }
  return true;
}

/// A mark that has no place among moves is kept as a word, to be refused in its turn.
Words move_words(Tokens tokens, const Notation& notation) {
  Words moves;
  for (const Token& token : tokens) {
    const bool is_between = !moves.empty() && &token != &tokens.back();
    if (token.kind == Kind::comma) continue;
    if (token.kind == Kind::word && is_between && std::ranges::all_of(token.text, kIsJoiner))
      continue;
    if (token.kind == Kind::quoted) {
      for (const auto word : split(token.text, ", \t")) add_moves_in(word, notation, moves);
    } else {
      add_moves_in(token.text, notation, moves);
    }
  }
  return moves;
}

Reading read_from(const Board& start, const Notation& notation, std::string_view text,
                  Tokens tokens) {
  if (count_of('"', text) % 2 == 1) refuse("a quote is opened and not closed");
  if (are_named_actions(text, notation.rules)) return play_actions(notation, start, text);
  if (are_pairs(text)) {
    refuse(
        "each pair may be two moves, or a row and a column: write them as 1,2,3,4 or as b2 c1; "
        "offsets from the centre need --format offsets");
  }
  const Words words = move_words(tokens, notation);
  if (words.empty() && !text.empty()) refuse("there is no move between the commas");
  const auto is_plain = [](char c) { return is_digit(c) || is_letter(c) || is_one_of(":, \t")(c); };
  return std::ranges::all_of(text, is_plain) ? play_moves(notation, start, words)
                                             : play_words(notation, start, words);
}

}  // namespace

bool is_cell_name(std::string_view word) {
  if (word.empty() || !is_letter(word[0])) return false;
  const std::size_t colon = word.find(':');
  return parse_count(word.substr(1, colon - 1)) &&
         (colon == word.npos || parse_count(word.substr(colon + 1)));
}

void add_moves_in(std::string_view word, const Notation& notation, Words& moves) {
  while (!word.empty()) {
    moves.push_back(word.substr(0, length_of_move(word, notation)));
    word.remove_prefix(moves.back().size());
    const std::size_t joiner = word.starts_with("->") ? 2 : 1;
    if (word.size() > joiner && kIsJoiner(word[0])) word.remove_prefix(joiner);
  }
}

Reading play_words(const Notation& notation, const Board& start, const Words& words) {
  Reading game = play_moves(notation, start, words);
  game.word = words.empty() ? "start" : fmt::to_string(fmt::join(words, ","));
  return game;
}

bool has_shape_of_moves(const WrittenPosition& in) {
  const Rules& rules = in.notation.rules;
  if (has_only(in.text, "0123456789, ") || are_named_actions(in.text, rules)) return true;
  const auto is_move = [&](std::string_view word) {
    const bool is_column = rules.has_column_moves() && word.size() == 1 && is_letter(word[0]) &&
                           rules.contains({word[0] - 'a'});
    return is_column || parse_count(word) || is_cell_name(word);
  };
  return std::ranges::all_of(move_words(in.tokens, in.notation), is_move);
}

Reading read_moves(const WrittenPosition& in) {
  return read_from(Board(in.notation.rules), in.notation, in.text, in.tokens);
}

Reading Notation::read_moves(std::string_view text, const Board& start) const {
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  if (is_list) text = trim(text.substr(1, text.size() - 2), ", \t\n\r\f\v");
  const std::string_view first = trim(text, "'\"");
  if (is_list && !zero_based && !first.empty() && is_digit(first[0])) {
    const std::string cause = "a list in brackets may count from 0 or from 1";
    throw Refusal(
        Refusal::Code::base_in_doubt,
        cause + ": give --format openspiel or --zero-based for 0, and leave the brackets out for 1",
        cause, {});
  }
  Reading game = read_from(start, *this, text, tokens_of(text));
  if (game.word.empty()) game.word = as_word(text);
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
