#include "formats/notation.hpp"

#include <set>

#include "formats/game_record.hpp"
#include "formats/grid.hpp"

namespace inarow {
namespace {

/// What is a legal game is never taken for a board.
bool is_board(std::string_view text, const Rules& rules) {
  if (has_any_of(text, "./|-_*")) return true;
  const auto digits = std::ranges::count_if(text, is_digit);
  if (digits > 0 && digits != rules.cells() && !has_any_of(text, "[(\n")) return false;
  const auto is_row = [&](std::string_view line) { return kind_of(line, rules) == GridLine::row; };
  const Words cells = cells_of(text, rules);
  const bool is_all = std::ssize(cells) == rules.cells(), has_x = is_all && is_among("x", cells);
  // No game fills a wide board with so few different moves.
  if (is_all && are_symbols(cells) && rules.width > 3) return true;
  const bool is_drawn = contains(text, '\n') && std::ranges::any_of(split(text, "\n"), is_row);
  return (is_drawn || are_symbols(cells) || has_x) && !is_game(rules, text);
}

Reading read_board(std::string_view text, const Rules& rules, Stone to_move) {
  std::string letters(text);
  std::erase_if(letters, is_one_of("/| \t\n"));
  // Most boards are one word without their spaces, and as we write them need no closer look.
  const bool is_word = std::ssize(letters) == rules.cells() && has_only(letters, "xo.-_b") &&
                       !(contains(text, '|') && has_any_of(trim(text), kSpaces));
  const bool is_ours = is_word && (letters == text || Notation::board_word(rules, letters) == text);
  if (!is_ours || !has_only(letters, "xo.")) letters = read_grid(text, rules);
  std::vector<Stone> cells;
  for (char c : letters) cells.push_back(c == 'x' ? Stone::x : c == 'o' ? Stone::o : Stone::none);
  const std::string word = is_word ? "" : Notation::board_word(rules, letters);
  return {Board::from_cells(rules, cells, to_move), word, {}};
}

/// One way to write a position.
struct PositionForm {
  bool (*fits)(const WrittenPosition& in);
  Reading (*read)(const WrittenPosition& in);
};

/// The first that fits reads it.
constexpr std::array kPositionForms{
    // A game record. Its capitals matter, and its texts may be in any character set.
    PositionForm{[](const auto& in) { return is_game_record(in.text); },
                 [](const auto& in) {
                   const std::string_view record =
                       in.as_written.substr(in.as_written.find_first_of("(pP"));
                   return in.notation.read(moves_in_record(record, in.notation.rules));
                 }},
    // Moves that a spreadsheet has turned into a number, such as 4.45E+20.
    PositionForm{[](const auto& in) {
                   return matches(in.text, R"(^\d[\d,e]*+(\.|\+[\d,e+]*+\.?)[\d,e+]*+$)"_re);
                 },
                 [](const auto& /*in*/) -> Reading {
                   refuse(
                       "the moves were saved as a number, which loses digits; save them as text");
                 }},
    // The empty board.
    PositionForm{[](const auto& in) { return in.text.empty() || in.text == "start"; },
                 [](const auto& in) {
                   return Reading{Board(in.notation.rules, in.side), "", {}};
                 }},
    // A board.
    PositionForm{
        [](const auto& in) { return is_board(in.text, in.notation.rules); },
        [](const auto& in) { return read_board(in.untrimmed, in.notation.rules, in.side); }},
    // Moves.
    PositionForm{
        [](const auto& /*in*/) { return true; },
        [](const auto& in) { return in.notation.read_moves(in.text, Board(in.notation.rules)); }},
};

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
  const std::string lower = lowercase(plain(std::string(written)));
  const Stone side = to_move.value_or(to_move_if_even);
  const WrittenPosition in{*this, written, lower, trim(lower), side};
  const auto fits = [&](const PositionForm& form) { return form.fits(in); };
  Reading reading = std::ranges::find_if(kPositionForms, fits)->read(in);
  if (reading.word.empty()) reading.word = as_word(plain(std::string(written)));
  if (const Stone mover = reading.board.to_move(); to_move && side != mover)
    refuse("{} is to move here, but the file says {}", letter_of(mover), letter_of(side));
  return reading;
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
  return printable(has_only(text, "xoXO.-_bB/| \t\n") ? replace_all(text, R"(\s)"_re, "") : text);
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
