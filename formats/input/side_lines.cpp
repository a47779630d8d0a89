#include "formats/input/side_lines.hpp"

#include "formats/input/line_record.hpp"
#include "formats/position/side.hpp"
#include "formats/position/symbols.hpp"

#include <utility>

namespace inarow {
namespace {

std::string_view side_named(const SourceLine* line) {
  if (line == nullptr || !has_any_of(line->lower, "mpnt") || !has_any_of(line->lower, " \t:="))
    return "";
  // A position with words after it is no such line, and is refused.
  const std::string_view first = line->trimmed().substr(0, line->trimmed().find(' '));
  const bool has_board = has_any_of(first, "/[") || is_among(first, {"x:", "o:"}) ||
                         (first.size() >= 3 && has_only(first, "xo.0123456789"));
  return has_board ? "" : side_in_words(line->lower);
}

}  // namespace

std::optional<std::size_t> SideLines::line_below() {
  constexpr std::size_t kLargestGap = 3;
  std::size_t gap = 0;
  while (gap < kLargestGap && source_.peek(gap) != nullptr && !source_.is_content(gap)) ++gap;
  const SourceLine* const line = source_.peek(gap);
  if (side_named(line).empty()) return std::nullopt;
  // What we print under our own drawing goes on with more words.
  const auto is_above = [&](std::size_t under) {
    return source_.is_content(gap + under) && !line->lower.starts_with("x to move: a") &&
           !line->lower.starts_with("o to move: a");
  };
  if (gap > 0 && is_above(1)) return std::nullopt;
  if (line->trimmed().ends_with(':') && (is_above(1) || is_above(2))) return std::nullopt;
  return gap;
}

bool SideLines::take_one() {
  if (const auto board = std::exchange(answered_, std::nullopt); board && line_below()) {
    const SourceLine& line = *source_.skip_to_content();
    const auto side = side_of(side_named(&line));
    if (side ? side != board->to_move() : board->stones() % 2 == 0)
      source_.fail(line, "a side to move came after its position was answered; send it first");
    source_.take();
    return true;
  }
  if (side_named(source_.skip_to_content()).empty()) return false;
  const SourceLine line = source_.take();
  if (!above_.empty() || source_.skip_to_content() == nullptr)
    source_.fail(line, "a side to move has no position beside it");
  above_ = side_named(&line);
  return true;
}

std::string SideLines::take_for_position() {
  if (!above_.empty()) return std::exchange(above_, {});
  const auto below = source_.peek_past_position() != nullptr ? line_below() : std::nullopt;
  if (!below) return {};
  for (std::size_t gap = 0; gap < *below; ++gap) source_.take();
  const SourceLine line = source_.take();
  return std::string(side_named(&line));
}

void SideLines::read(PositionRecord& record, std::string_view position, std::string_view words,
                     std::string_view cells) {
  const auto named = words.empty() ? std::nullopt : side_of(words, cells);
  const Board board = record.read(source_.notation, position, named);
  if (board.stones() % 2 == 0 && !named && !words.empty())
    refuse("'{}' beside it may say who is to move; write that as: O to move", printable(words));
  if (words.empty() && !source_.is_all_there()) answered_ = board;
}

}  // namespace inarow
