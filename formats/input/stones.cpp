// Lists of stones under their colours, on one line or on several.

#include "formats/input/format.hpp"
#include "formats/input/line_record.hpp"
#include "formats/input/side_lines.hpp"
#include "formats/position/forms.hpp"

namespace inarow {
namespace {

/// The sides whose stones a line lists, if it begins with one.
std::string colours_in(const SourceLine* line) {
  const std::vector<Token> tokens = line != nullptr ? tokens_of(line->lower) : std::vector<Token>();
  std::string colours;
  if (!colour_at(tokens)) return colours;
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    if (const auto colour = colour_at(rest)) colours += letter_of(*colour);
  }
  return colours;
}

std::ptrdiff_t cells_in(const SourceLine& line) {
  return std::ranges::count_if(tokens_of(line.lower), is_cell_name, &Token::text);
}

/// The index of the first line from here on that is not more cells of a list.
std::size_t end_of_list(Source& source, std::size_t line) {
  const auto goes_on = [](const SourceLine* next) {
    return next != nullptr && colours_in(next).empty() && cells_in(*next) > 0;
  };
  while (line < Rules::kMaxCells && goes_on(source.peek(line))) ++line;
  return line;
}

/// Adds a list's lines to the record.
void take_list(Source& source, SourceLine& record) {
  for (std::size_t lines = end_of_list(source, 1); lines > 0; --lines)
    record.lower += ' ' + source.take().lower;
}

}  // namespace

Fit stones_begin_at(Source& source, std::size_t line) {
  const std::string colours = colours_in(source.peek(line));
  if (colours.size() != 1) return colours.empty() ? Fit::no : Fit::yes;
  const std::vector<Token> tokens = tokens_of(source.peek(line)->lower);
  // `b = [` may name a board, and `Black: Ann` a player.
  const auto is_point = [](const Token& token) {
    return is_cell_name(token.text) || parse_count(token.text) > 2;
  };
  if (std::ranges::none_of(tokens, is_point) && tokens.size() > 1) return Fit::no;
  const auto next = source.content_from(end_of_list(source, line + 1));
  const std::string others = colours_in(next ? source.peek(*next) : nullptr);
  return others.size() == 1 && others != colours ? Fit::yes : Fit::no;
}

Reader open_stones(Source& source) {
  return [&source, sides = SideLines(source)]() mutable {
    const std::string colours = colours_in(source.skip_to_content());
    if (colours.empty() && (sides.take_one() || skip_caption(source))) return true;
    if (source.peek() == nullptr) return false;
    SourceLine line = *source.peek();
    line.lower.clear();
    take_list(source, line);
    if (colours.size() == 1) {
      const std::string others = colours_in(source.skip_to_content());
      if (others.size() == 1 && others != colours) take_list(source, line);
      const bool is_first =
          source.choice.format.empty() && !source.is_settled && source.records.empty();
      if (is_first && cells_in(line) == 2 && colours_in(source.peek()) == colours)
        source.fail(line,
                    "these lines may be the moves of one game: write those on one line, or give "
                    "--format stones");
    }
    const std::string side = sides.take_for_position();
    source.add(line, [&](PositionRecord& record) {
      if (colours.empty()) refuse("a list of stones begins with black: or white:");
      sides.read(record, line.lower, side, "");
    });
    return true;
  };
}

}  // namespace inarow
