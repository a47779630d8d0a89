#include "formats/input/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formats/text.hpp"

namespace inarow {
namespace {

bool is_bracketed(std::string_view text) { return text.starts_with('[') && text.ends_with(']'); }

/// OpenSpiel writes a move as `x(row,column)` from the top left, or with gravity as `x3`.
bool is_named_actions(std::string_view text, const Rules& rules) {
  if (text.size() < 2 || text[0] != 'x') return false;
  return text[1] == '(' ||
         (is_digit(text[1]) && rules.has_column_moves() && rules.width <= 'o' - 'a');
}

std::string named_actions_as_moves(std::string_view text, const Notation& notation) {
  const Rules& rules = notation.rules;
  std::vector<Move> moves;
  for (; !text.empty(); text.remove_prefix(std::min(text.find_first_of("xo", 1), text.size()))) {
    const auto numbers = split(text.substr(0, text.find_first_of("xo", 1)).substr(1), "(), \t'\"");
    const auto number = [&](std::size_t index) { return parse_count(numbers[index]).value_or(-1); };
    Point point{-1};
    if (rules.has_column_moves() && numbers.size() == 1) point = {number(0)};
    if (!rules.gravity && numbers.size() == 2 && number(0) >= 0) {
      point = {number(1), rules.height - 1 - number(0)};
    }
    if (!rules.contains(point) || text[0] != "xo"[moves.size() % 2]) {
      throw InputError(fmt::format("action {} is not a move of {} on this board", moves.size() + 1,
                                   "xo"[moves.size() % 2]));
    }
    moves.push_back({rules.cell_at(point)});
  }
  return notation.move_names(moves);
}

/// Such as `4.45312E+21` or `4453.0`.
bool is_decimal(std::string_view text) {
  return !text.empty() && is_digit(text[0]) && text.find_first_of(".+") != text.npos &&
         text.find_first_not_of("0123456789.,e+") == text.npos;
}

/// The position in our own notation.
std::string translated(std::string_view written, const Notation& notation) {
  const std::string lower = lowercase(trim(written));
  std::string_view text = lower;
  if (is_decimal(text)) {
    throw InputError("the moves were saved as a number, which loses digits; save them as text");
  }
  const bool is_list = is_bracketed(text);
  if (is_list) {
    // A game's moves are never so many and so alike.
    const auto letters = connectx_letters(text);
    if (letters && std::ssize(*letters) == notation.rules.cells() && notation.rules.width > 3) {
      return Notation::board_word(notation.rules, *letters);
    }
    text = trim(text.substr(1, text.size() - 2), " \t'\"");
  }
  if (is_named_actions(text, notation.rules)) return named_actions_as_moves(text, notation);
  if (!is_list) return std::string(written);
  if (!notation.zero_based && !text.empty()) {
    throw InputError(
        "a list in brackets may count from 0 or from 1: give --format openspiel or "
        "--zero-based for 0, and leave the brackets out for 1");
  }
  return std::string(text);
}

}  // namespace

void PositionRecord::read_position(std::string_view text, const Notation& notation,
                                   std::optional<Stone> to_move) {
  word = Notation::as_word(text);
  try {
    const std::string ours = translated(text, notation);
    word = Notation::as_word(ours);
    const Board read =
        Notation{notation.rules, notation.zero_based, to_move.value_or(notation.to_move_if_even)}
            .parse(ours);
    if (read.to_move() != to_move.value_or(read.to_move())) {
      throw InputError(fmt::format("{} is to move here, but the file says {}",
                                   letter_of(read.to_move()), letter_of(*to_move)));
    }
    board = read;
  } catch (const BaseError& fault) {
    error = fault.what();
    ends_file = true;
  } catch (const InputError& fault) {
    error = fault.what();
  }
}

bool PositionRecord::read_label(std::string_view text) {
  const std::string lower = lowercase(text);
  if (lower == "unknown") return true;
  if (lower == "win" || lower == "draw" || lower == "loss") {
    const Score sign{static_cast<int>(lower == "win") - static_cast<int>(lower == "loss")};
    labels.push_back({.score = sign, .is_weak = true, .word = std::string(text)});
    return true;
  }
  double value = 0;
  const auto result = std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(),
                                      value, std::chars_format::fixed);
  if (result.ec != std::errc() || result.ptr != text.end() || !std::isfinite(value)) return false;
  const double limit = Score::infinity().value;
  const bool is_score = value == std::trunc(value) && std::abs(value) < limit;
  labels.push_back({.score = {static_cast<int>(is_score ? value : std::copysign(limit, value))},
                    .word = printable(text)});
  return true;
}

void PositionRecord::expect_label(std::string_view text) {
  const std::string lower = lowercase(text);
  const bool is_blank = is_among(lower, {"", "?", "na", "nan", "null"});
  if (is_blank || read_label(text)) return;
  label_error = fmt::format("the label '{}' is not a score, win, draw or loss", printable(text));
}

void PositionRecord::expect_move_labels(const std::vector<std::string>& scores, bool weak) {
  constexpr Score kFullColumn{-99};
  if (!board) return;
  const Rules& rules = board->rules();
  if (std::ssize(scores) != count_actions(rules)) {
    label_error = fmt::format("there are scores for {} moves, and the game has {}", scores.size(),
                              count_actions(rules));
    return;
  }
  const std::vector<Move> legal = board->moves();
  for (int action = 0; action < count_actions(rules); ++action) {
    const std::size_t before = labels.size();
    expect_label(scores[action]);
    if (labels.size() == before) continue;
    Label& label = labels.back();
    label.move = move_of_action(*board, action);
    const bool is_legal = std::find(legal.begin(), legal.end(), label.move) != legal.end();
    label.is_weak = label.is_weak || (weak && label.score != kFullColumn);
    if (label.score != kFullColumn) continue;
    label.score = -Score::infinity();
    if (!is_legal) labels.pop_back();
  }
}

std::optional<std::string> connectx_letters(std::string_view text) {
  if (!is_bracketed(text)) return std::nullopt;
  std::string letters;
  for (const std::string_view number : split(text.substr(1, text.size() - 2), ", \t\n")) {
    if (!is_among(number, {"0", "1", "2", "0.0", "1.0", "2.0"})) return std::nullopt;
    letters += letter_of(static_cast<Stone>(number[0] - '0'));
  }
  return letters;
}

Stone parse_side(std::string_view word) {
  if (lowercase(word) == "x") return Stone::x;
  if (lowercase(word) == "o") return Stone::o;
  throw InputError(fmt::format("'{}' is not x or o", printable(word)));
}

}  // namespace inarow
