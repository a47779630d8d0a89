#include "formats/input/record.hpp"

namespace inarow {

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
  const std::string lower = lowercase(text);
  if (is_among(lower, {"win", "draw", "loss"}))
    labels.push_back({{(lower == "win") - (lower == "loss")}, true, false, std::string(text)});
  const Words number = groups(text, R"(^(?!0\d)[+-]?(?=\.?\d)(\d*+)(?:\.0*+(\d*+))?$)"_re);
  if (number.empty()) return is_among(lower, {"win", "draw", "loss", "unknown"});
  const int limit = Score::infinity().value;  // No score agrees with it, or with a fraction.
  const int size = number[1].empty() ? std::min(parse_count(number[0]).value_or(0), limit) : limit;
  labels.push_back({.score = {text[0] == '-' ? -size : size}, .word = printable(text)});
  return true;
}

std::string_view PositionRecord::take_label(std::string_view line) {
  // A spreadsheet may have put semicolons between the two, or quotes around them.
  const Words parts = groups(line, R"re((?x)
      ^ (?| '?((?>.*[])}])) | "([^"]*)" | '([^']*)' | '?([^;\s"]++) | ([^;]*+) )
      (?: (?: [\s;]++ | (?<=[])}]) [\s;,]*+ ) ["']? ([^\s;"']++) ["']? )? (?:[\s;]|"")*+ $)re"_re);
  return !parts.empty() && (parts[1].empty() || read_label(parts[1])) ? parts[0] : line;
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
