#include "formats/notation.hpp"

#include <set>

#include "formats/input/one_position.hpp"
#include "formats/position/forms.hpp"

namespace inarow {
namespace {

/// As `4.45E+20` or `4453.0`. With two points, it may be a board.
bool has_shape_of_decimal(const WrittenPosition& in) {
  return !in.text.empty() && is_digit(in.text[0]) && has_only(in.text, "0123456789,.e+") &&
         has_any_of(in.text, ".+") && count_of('.', in.text) <= 1;
}

Reading refuse_decimal(const WrittenPosition& /*in*/) {
  refuse("the moves were saved as a number, which loses digits; save them as text");
}

bool has_shape_of_start(const WrittenPosition& in) { return in.text.empty() || in.text == "start"; }

Reading read_start(const WrittenPosition& in) {
  return {Board(in.notation.rules, in.side), "", {}};
}

/// One way to write a position on one line.
struct PositionForm {
  bool (*has_shape)(const WrittenPosition& in);
  Reading (*read)(const WrittenPosition& in);
};

/// The first whose shape a text has reads it, or says why it cannot.
constexpr std::array kPositionForms{
    PositionForm{has_shape_of_start, read_start},
    PositionForm{has_shape_of_board_word, read_board_word},
    PositionForm{has_shape_of_decimal, refuse_decimal},
    PositionForm{has_shape_of_numbered_moves, read_numbered_moves},
    PositionForm{has_shape_of_stones, read_stones},
    PositionForm{has_shape_of_list, read_list},
    PositionForm{has_shape_of_board, read_board},
    PositionForm{has_shape_of_moves, read_moves},
};

/// Or null.
const PositionForm* form_of(const WrittenPosition& in) {
  for (const PositionForm& form : kPositionForms) {
    if (form.has_shape(in)) return &form;
  }
  return nullptr;
}

Reading read_line(const Notation& notation, const std::string& line, Stone side) {
  const std::string lower = lowercase(trim(line));
  const std::vector<Token> tokens = tokens_of(lower);
  const WrittenPosition in{notation, lower, tokens, side};
  // What has no shape is taken for moves, so that the error names its first strange word.
  const auto* const form = form_of(in);
  Reading reading = form != nullptr ? form->read(in) : read_moves(in);
  if (reading.word.empty()) reading.word = Notation::as_word(line);
  return reading;
}

bool find_order(const Board& board, const Board& goal, std::vector<Move>& played,
                std::set<std::string>& seen) {
  constexpr std::size_t kMaxSeen = 100'000;
  if (board == goal) return true;
  if (seen.size() > kMaxSeen || !seen.insert(Notation::board_word(board)).second) return false;
  for (const Move move : board.moves()) {
    if (goal.at(move.cell) != board.to_move()) continue;
    played.push_back(move);
    if (find_order(board.after(move), goal, played, seen)) return true;
    played.pop_back();
  }
  return false;
}

}  // namespace

Reading Notation::read(std::string_view written, std::optional<Stone> to_move) const {
  const Stone side = to_move.value_or(to_move_if_even);
  const std::string text = plain(std::string(written));
  Reading reading = needs_a_format(text, rules) ? read_one_position({rules, zero_based, side}, text)
                                                : read_line(*this, text, side);
  if (const Stone mover = reading.board.to_move(); to_move && side != mover)
    refuse("{} is to move here, but the file says {}", letter_of(mover), letter_of(side));
  return reading;
}

bool Notation::has_shape_of_position(std::string_view line) const {
  const std::vector<Token> tokens = tokens_of(line);
  return form_of({*this, trim(line), tokens, Stone::x}) != nullptr;
}

std::optional<std::vector<Move>> Notation::moves_of(std::string_view text) const {
  auto [goal, word, played] = read(text);
  if (!played.empty()) return played;
  std::set<std::string> seen;
  const Board start(rules, goal.stones() % 2 == 0 ? goal.to_move() : opponent_of(goal.to_move()));
  if (!find_order(start, goal, played, seen)) return std::nullopt;
  return played;
}

std::string Notation::as_word(std::string_view text) {
  if (trim(text).empty()) return "start";
  if (!has_only(text, "xoXO.-_bB/| \t\n")) return printable(text);
  std::string board(text);
  std::erase_if(board, is_one_of(kSpaces));
  return printable(board);
}

std::string Notation::move_name(Move move) const {
  if (!rules.has_column_moves()) return rules.cell_name(move.cell);
  return std::to_string(rules.point_of(move.cell).column + first_number());
}

std::string Notation::move_names(std::span<const Move> moves) const {
  std::string names;
  for (const Move move : moves) names += (names.empty() ? "" : " ") + move_name(move);
  return names;
}

std::string Notation::move_numbers(std::span<const Move> moves) const {
  std::string word;
  for (const Move move : moves) {
    if (!word.empty() && last_number() > 9) word += ',';
    word += std::to_string(action_of(rules, move) + first_number());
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
    if (cell > 0 && cell % rules.width == 0) word += cell / rules.width % rules.height ? '/' : '|';
    word += letters[cell];
  }
  return word;
}

}  // namespace inarow
