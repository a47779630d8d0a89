#include "formats/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "formats/text.hpp"

namespace inarow {
namespace {

constexpr std::string_view kMoveSeparators = ", \t\n\r\f\v";

int first_number(const Notation& notation) { return notation.zero_based ? 0 : 1; }

int last_number(const Notation& notation) {
  return first_number(notation) + count_actions(notation.rules) - 1;
}

/// No list of moves has a dot or a slash, and none is without a digit.
bool is_board(std::string_view text) {
  return text.find_first_of("./|") != std::string_view::npos ||
         text.find_first_not_of("xo-_b \t\n") == std::string_view::npos;
}

/// Separators may be left out, but one that is there must fall where it belongs.
std::vector<Stone> read_cells(const Rules& rules, std::string_view text) {
  std::vector<Stone> cells;
  std::size_t cells_at_separator = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    if (kCellMarks.find(c) != std::string_view::npos) {
      cells.push_back(c == 'x' ? Stone::x : c == 'o' ? Stone::o : Stone::none);
    } else if (c == '/' || c == '|') {
      const std::size_t size = c == '/' ? rules.width : rules.width * rules.height;
      if (cells.size() % size != 0 || cells.size() == cells_at_separator) {
        throw InputError(
            fmt::format("the '{}' at character {} ends a {} of {} cells, not {}", c, index + 1,
                        c == '/' ? "row" : "layer",
                        c == '/' ? cells.size() - cells_at_separator : cells.size() % size, size));
      }
      cells_at_separator = cells.size();
    } else if (kSpaces.find(c) == std::string_view::npos) {
      throw InputError(fmt::format("character {} is '{}', but a board is written with x, o and .",
                                   index + 1, printable(text.substr(index, 1))));
    }
  }
  return cells;
}

std::vector<std::string_view> number_tokens(const Notation& notation, std::string_view text) {
  if (last_number(notation) > 9) return split(text, kMoveSeparators);
  std::vector<std::string_view> digits;
  for (const std::string_view word : split(text, kMoveSeparators)) {
    for (std::size_t at = 0; at < word.size(); ++at) digits.push_back(word.substr(at, 1));
  }
  return digits;
}

Move read_number(const Notation& notation, const Board& board, std::string_view token) {
  const auto number = parse_count(token);
  if (!number) throw InputError("not a number");
  const char* what = notation.rules.has_column_moves() ? "column" : "cell";
  if (*number < first_number(notation) || *number > last_number(notation)) {
    throw InputError(fmt::format("there is no such {}: they go from {} to {}{}", what,
                                 first_number(notation), last_number(notation),
                                 token.size() > 2 ? ", with commas between moves" : ""));
  }
  const int index = *number - first_number(notation);
  if (!notation.rules.has_column_moves()) return {index};
  if (const auto move = board.drop(index)) return *move;
  throw InputError(fmt::format("column {} is full", *number));
}

/// Each letter begins a new cell name.
std::vector<std::string_view> cell_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (std::string_view word : split(text, kMoveSeparators)) {
    while (!word.empty()) {
      const std::size_t digits = std::min(word.find_first_of("0123456789"), word.size());
      tokens.push_back(word.substr(0, word.find_first_not_of("0123456789:", digits)));
      word.remove_prefix(tokens.back().size());
    }
  }
  return tokens;
}

Move read_cell(const Rules& rules, std::string_view token) {
  const std::size_t colon = token.find(':');
  const auto row = parse_count(token.substr(0, colon).substr(colon == 0 ? 0 : 1));
  const auto layer = colon == std::string_view::npos ? std::optional(rules.depth == 1 ? 1 : -1)
                                                     : parse_count(token.substr(colon + 1));
  if (token.front() < 'a' || token.front() > 'z' || !row || layer.value_or(-1) < 0) {
    throw InputError(fmt::format("not a cell such as {}", rules.depth == 1 ? "a1" : "a1:1"));
  }
  const Point point{token.front() - 'a', *row - 1, *layer - 1};
  if (rules.contains(point)) return {rules.cell_at(point)};
  const Point far_corner{rules.width - 1, rules.height - 1, rules.depth - 1};
  throw InputError(fmt::format("off the board, which goes from {} to {}",
                               rules.cell_name(rules.cell_at({})),
                               rules.cell_name(rules.cell_at(far_corner))));
}

Board read_moves(const Notation& notation, std::string_view text, std::vector<Move>& played) {
  const std::size_t first = text.find_first_not_of(kMoveSeparators);
  if (first == std::string_view::npos) throw InputError("there is no move between the commas");
  const bool numbered = is_digit(text[first]);
  const auto tokens = numbered ? number_tokens(notation, text) : cell_tokens(text);
  const auto place = [&](std::size_t index) {
    return fmt::format("move {} ('{}')", index + 1, printable(tokens[index]));
  };
  // With the wrong base, an earlier move may well be illegal too, so this is looked for first.
  const bool may_be_misread =
      text.find('0') != text.npos && std::all_of(tokens.begin(), tokens.end(), parse_count);
  for (std::size_t index = 0; may_be_misread && index < tokens.size(); ++index) {
    if (parse_count(tokens[index]) < first_number(notation)) {
      throw BaseError(place(index) + ": numbers count from 1; --zero-based may be meant");
    }
  }
  Board board(notation.rules);
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    try {
      if (board.is_finished()) throw InputError("the game is already over");
      played.push_back(numbered ? read_number(notation, board, tokens[index])
                                : read_cell(notation.rules, tokens[index]));
      board.play(played.back());
    } catch (const InputError& error) {
      throw InputError(place(index) + ": " + error.what());
    }
  }
  return board;
}

/// A way to write a position. If that gives its moves, `read` lists them.
struct Syntax {
  bool (*recognises)(std::string_view text);
  Board (*read)(const Notation&, std::string_view text, std::vector<Move>& played);
};

/// The first that recognises a text, in lower case, reads it.
constexpr auto kSyntaxes = std::to_array<Syntax>({
    {[](auto text) {
       const auto words = split(text);
       return words.empty() || (words.size() == 1 && words.front() == "start");
     },
     [](auto& notation, auto, auto&) { return Board(notation.rules, notation.to_move_if_even); }},
    {is_board,
     [](auto& notation, auto text, auto&) {
       const Rules& rules = notation.rules;
       return Board::from_cells(rules, read_cells(rules, text), notation.to_move_if_even);
     }},
    {[](auto) { return true; }, read_moves},
});

Board read_position(const Notation& notation, std::string_view text, std::vector<Move>& played) {
  const std::string lower = lowercase(text);
  const auto fits = [&](const Syntax& syntax) { return syntax.recognises(lower); };
  return std::ranges::find_if(kSyntaxes, fits)->read(notation, lower, played);
}

bool find_order(const Board& board, const Board& goal, std::vector<Move>& played,
                std::set<std::string>& dead_ends) {
  constexpr std::size_t kMaxDeadEnds = 100'000;
  if (board == goal) return true;
  if (dead_ends.size() > kMaxDeadEnds || !dead_ends.insert(Notation::board_word(board)).second)
    return false;
  for (const Move move : board.moves()) {
    if (goal.at(move.cell) != board.to_move()) continue;
    played.push_back(move);
    if (find_order(board.after(move), goal, played, dead_ends)) return true;
    played.pop_back();
  }
  return false;
}

}  // namespace

int count_actions(const Rules& rules) {
  return rules.has_column_moves() ? rules.width : rules.cells();
}

int action_of(const Rules& rules, Move move) {
  return rules.has_column_moves() ? rules.point_of(move.cell).column : move.cell;
}

Move move_of_action(const Board& board, int action) {
  const Move cell{action};
  return board.rules().has_column_moves() ? board.drop(action).value_or(cell) : cell;
}

Board Notation::parse(std::string_view text) const {
  std::vector<Move> played;
  return read_position(*this, text, played);
}

std::optional<std::vector<Move>> Notation::moves_of(std::string_view text) const {
  std::vector<Move> played;
  const Board goal = read_position(*this, text, played);
  if (!played.empty()) return played;
  std::set<std::string> dead_ends;
  const Board start(rules, goal.stones() % 2 == 0 ? goal.to_move() : opponent_of(goal.to_move()));
  if (!find_order(start, goal, played, dead_ends)) return std::nullopt;
  return played;
}

Move Notation::parse_move(const Board& board, std::string_view word) const {
  if (word.empty()) throw InputError("there is no move");
  const Move move =
      is_digit(word.front()) ? read_number(*this, board, word) : read_cell(rules, lowercase(word));
  Board(board).play(move);
  return move;
}

std::string Notation::as_word(std::string_view text) {
  const auto words = split(text);
  if (words.empty()) return "start";
  if (!is_board(lowercase(text))) return printable(text);
  std::string board;
  for (const std::string_view word : words) board += word;
  return printable(board);
}

std::string Notation::move_name(Move move) const {
  if (!rules.has_column_moves()) return rules.cell_name(move.cell);
  return std::to_string(rules.point_of(move.cell).column + first_number(*this));
}

std::string Notation::move_names(std::span<const Move> moves) const {
  std::string names;
  for (const Move move : moves)
    names += fmt::format("{}{}", names.empty() ? "" : " ", move_name(move));
  return names;
}

std::string Notation::move_numbers(std::span<const Move> moves) const {
  std::string word;
  for (const Move move : moves) {
    if (!word.empty() && last_number(*this) > 9) word += ',';
    word += std::to_string(action_of(rules, move) + first_number(*this));
  }
  return word;
}

std::string Notation::board_word(const Board& board) {
  std::string letters;
  for (int cell = 0; cell < board.rules().cells(); ++cell) letters += letter_of(board.at(cell));
  return board_word(board.rules(), letters);
}

std::string Notation::board_word(const Rules& rules, std::string_view letters) {
  std::string word;
  for (int cell = 0; cell < rules.cells(); ++cell) {
    if (cell > 0 && cell % rules.width == 0) {
      word += cell % (rules.width * rules.height) == 0 ? '|' : '/';
    }
    word += letters[cell];
  }
  return word;
}

}  // namespace inarow
