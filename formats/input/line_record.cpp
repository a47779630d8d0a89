#include "formats/input/line_record.hpp"

#include "formats/game_spec.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

/// How many more brackets it opens than it closes.
std::ptrdiff_t depth_of(std::string_view text) {
  return std::ranges::count_if(text, is_one_of("[({")) -
         std::ranges::count_if(text, is_one_of("])}"));
}

/// A list that was never closed must not swallow the positions after it.
bool may_be_in_a_list(const SourceLine& line) {
  return line.kind != SourceLine::Kind::content || has_any_of(line.lower, "[]{})'\"") ||
         line.lower.ends_with(',') || are_symbols(split(line.lower, ", \t"));
}

/// Moves may be written in groups, but not in groups of different sizes.
bool has_stray_numbers(std::string_view text, const Notation& notation) {
  const bool is_digits = notation.last_number() <= 9;
  if (!has_any_of(text, " \t,;") || !has_only(text, "0123456789 \t,;")) return false;
  std::vector<std::size_t> sizes;
  for (const std::string_view group : split(text, is_digits ? " \t,;" : " \t;"))
    sizes.push_back(is_digits ? group.size() : split(group, ",").size());
  return sizes.size() > 2 &&
         (sizes.back() > sizes[0] || !std::equal(&sizes[1], &sizes.back(), &sizes[0]));
}

}  // namespace

bool is_legal_line(const Source& source, std::string_view text) {
  return source.notation.try_parse(PositionRecord().take_label(text)).has_value();
}

bool has_shape_of_line(const Source& source, std::string_view text) {
  text = PositionRecord().take_label(text);
  return source.notation.has_shape_of_position(text) ||
         (source.may_imply_game() && Notation{Rules::connect4()}.has_shape_of_position(text));
}

bool is_caption(const Source& source, std::string_view text) {
  const auto is_prose = [](std::string_view word) {
    return word.size() >= 3 && std::ranges::all_of(word, is_letter) && !is_symbol(word) &&
           !has_only(word, "xob");
  };
  return std::ranges::any_of(split(text, " \t|:;,.!*=-()0123456789"), is_prose) &&
         !has_shape_of_line(source, text);
}

bool skip_caption(Source& source) {
  const SourceLine* const line = source.skip_to_content();
  if (line == nullptr || line->lower.starts_with('[') || !is_caption(source, line->lower))
    return false;
  // Until the first record has implied a game, there is none to speak against.
  if (!source.may_imply_game() && speaks_against(line->lower, source.rules()))
    source.fail(
        *line,
        fmt::format("this seems to tell of another game than {}: give --game, or take the line out",
                    game_name(source.rules())));
  source.take();
  return true;
}

SourceLine take_line_or_list(Source& source) {
  SourceLine whole = source.take();
  auto depth = has_any_of(whole.lower, "[{") ? depth_of(whole.lower) : 0;
  while (depth > 0 && std::ssize(whole.text) <= Source::kMaxRecordBytes &&
         source.peek() != nullptr && may_be_in_a_list(*source.peek())) {
    const SourceLine more = source.take();
    if (more.content.empty()) continue;
    depth += depth_of(more.lower);
    whole.text += ' ' + more.content;
    whole.content += ' ' + more.content;
    whole.lower += ' ' + more.lower;
  }
  return whole;
}

std::string_view position_in(const SourceLine& line, const Notation& notation,
                             PositionRecord& record) {
  const std::string_view position = record.take_label(line.content);
  if (position.empty()) refuse("the position is blank; the empty board is `start`");
  if (record.labels.empty() && has_stray_numbers(position, notation) &&
      !are_symbols(split(position, " \t,;")))
    refuse("the last numbers may be moves or not: join them to the moves, or add a header");
  return position;
}

}  // namespace inarow
