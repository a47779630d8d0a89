#include "formats/input/record.hpp"

namespace inarow {
namespace {

/// The size of a number such as `-12` or `2.0`, or one that no score agrees with if it is large or
/// has a fraction. `012` is no number, but a row of a board.
std::optional<int> size_of_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '0' && is_digit(text[1])) return std::nullopt;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::string_view whole = text.substr(0, text.find('.'));
  const std::string_view fraction = text.substr(std::min(whole.size() + 1, text.size()));
  if (!std::ranges::all_of(whole, is_digit) || !std::ranges::all_of(fraction, is_digit) ||
      (whole.empty() && fraction.empty()))
    return std::nullopt;
  const int limit = Score::infinity().value;
  return has_only(fraction, "0") ? std::min(parse_count(whole).value_or(0), limit) : limit;
}

/// Without the quotes around it, or a spreadsheet's apostrophe before it.
std::string_view unquoted(std::string_view text) {
  if (text.empty() || !is_one_of("'\"")(text[0])) return text;
  const std::size_t close = text.find(text[0], 1);
  if (close == text.size() - 1) return text.substr(1, close - 1);
  return close == text.npos && text[0] == '\'' ? text.substr(1) : text;
}

}  // namespace

Board PositionRecord::read(const Notation& notation, std::string_view text,
                           std::optional<Stone> to_move) try {
  Reading reading = notation.read(text, to_move);
  word = std::move(reading.word);
  moves = std::move(reading.moves);
  return board.emplace(reading.board);
} catch (const InputError&) {
  word = Notation::as_word(text);
  throw;
}

bool PositionRecord::read_label(std::string_view text) {
  if (const auto size = size_of_number(text)) {
    labels.push_back({.score = {text[0] == '-' ? -*size : *size}, .word = printable(text)});
    return true;
  }
  const std::string lower = lowercase(text);
  if (is_among(lower, {"win", "draw", "loss"}))
    labels.push_back({{(lower == "win") - (lower == "loss")}, true, false, std::string(text)});
  return is_among(lower, {"win", "draw", "loss", "unknown"});
}

std::string_view PositionRecord::take_label(std::string_view line) {
  // A spreadsheet may have put semicolons between the two, quotes around them, and fields after.
  constexpr std::string_view kBetween = " \t;";
  line = trim(line);
  while (line.ends_with(';') ||
         (line.size() > 2 && line.ends_with("\"\"") && is_one_of(kBetween)(line[line.size() - 3])))
    line = trim(line.substr(0, line.size() - (line.back() == ';' ? 1 : 2)));
  const std::size_t last_bracket = line.find_last_of("])}");
  const std::size_t end =
      last_bracket != line.npos ? last_bracket + 1 : line.find_last_of(kBetween);
  if (end >= line.size()) return unquoted(line);

  const std::string_view position = trim(line.substr(0, end), kBetween);
  const std::string_view label =
      unquoted(trim(line.substr(end), last_bracket != line.npos ? " \t;," : kBetween));
  const bool is_one_word = !has_any_of(position, kBetween);
  const bool is_one_field =
      count_of(';', position) == 0 && contains(line.substr(position.size()), ';');
  const bool is_whole = is_one_word || is_one_field || last_bracket != line.npos ||
                        unquoted(position).size() + 2 == position.size();
  return is_whole && !is_among(position, {"1.", "1)", "1:"}) && read_label(label)
             ? unquoted(position)
             : unquoted(line);
}

void PositionRecord::expect_label(std::string_view text, bool for_x) {
  const std::string lower = lowercase(text);
  const bool is_denied = is_among(lower, {"negative", "false"});
  if (is_among(lower, {"", "?", "na", "nan", "null"}) || (!for_x && read_label(text))) return;
  if (for_x && (is_denied || is_among(lower, {"positive", "true"}))) {
    const std::string meaning = is_denied ? " (no win for X)" : " (a win for X)";
    labels.push_back({{1}, true, is_denied, std::string(text) + meaning});
  } else if (is_among(lower, {"win", "draw", "loss"}) && read_label(text)) {
    labels.back().word += " for X";
  } else {
    label_error = fmt::format("the label '{}' is not {}, win, draw or loss{}", printable(text),
                              for_x ? "positive, negative, true, false" : "a score",
                              for_x ? "; a column of scores must be named score" : "");
    return;
  }
  if (board->to_move() == Stone::o) labels.back().score = -labels.back().score;
}

void PositionRecord::expect_move_labels(std::span<const std::string> scores, bool weak) {
  const int actions = count_actions(board->rules()), count = static_cast<int>(scores.size());
  if (count != actions)
    label_error = fmt::format("there are scores for {} moves, and the game has {}", count, actions);
  for (int action = 0; action < actions && count == actions; ++action) {
    const std::size_t before = labels.size();
    expect_label(scores[action]);
    if (labels.size() == before) continue;
    Label& label = labels.back();
    const bool says_full = label.score == Score{-99};
    label.move = move_of_action(*board, action);
    label.is_weak |= weak && !says_full;
    if (says_full) label.score = -Score::infinity();
    if (says_full && !is_among(*label.move, board->moves())) labels.pop_back();
  }
}

}  // namespace inarow
