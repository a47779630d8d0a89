#include "formats/input/one_position.hpp"

#include "formats/input/format.hpp"
#include "formats/position/side.hpp"

namespace inarow {
namespace {

LineSupply lines_of(const std::string& text) {
  const auto next = [rest = std::string_view(text), number = std::size_t{0}]() mutable {
    if (rest.empty()) return std::optional<Line>();
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    return std::optional(Line{std::string(line), ++number});
  };
  return {"line", next, true};
}

/// In a file each line is a position, but here moves or a board may go on over several.
std::optional<std::string> as_one_line(Source& source) {
  std::string whole;
  for (std::size_t at = 0; const SourceLine* const line = source.peek(at); ++at) {
    if (!line->comment.empty() || !side_in_words(line->lower).empty()) return std::nullopt;
    whole += line->content + ' ';
  }
  return whole;
}

/// Recognition itself reads single lines, so the format of one must be known without it.
std::string_view format_of_line(std::string_view text, const Rules& rules) {
  if (looks_like_sgf(text)) return "sgf";
  if (looks_like_json(text)) return "json";
  return looks_like_offsets(text, rules) ? "offsets" : "";
}

}  // namespace

bool needs_a_format(std::string_view text, const Rules& rules) {
  text = trim(text);
  return has_any_of(text, "\r\n") || !format_of_line(text, rules).empty();
}

Reading read_one_position(const Notation& notation, std::string_view text) {
  if (std::ssize(text) > Source::kMaxRecordBytes)
    refuse("it is longer than {} bytes", Source::kMaxRecordBytes);
  const std::string lines = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  Source source(lines_of(lines), {notation.rules, notation.zero_based, notation.to_move_if_even,
                                  format_of_line(trim(text), notation.rules)});
  const Format& format = choose_format(source, text_formats());
  if (const auto line = format.name == "lines" ? as_one_line(source) : std::nullopt) {
    return source.notation.read(*line);
  }
  const Reader read = format.open(source);
  while (source.records.size() < 2 && read()) continue;
  for (const PositionRecord& record : source.records) {
    if (!record.board) throw Refusal(record.error_code, record.error);
  }
  if (source.records.empty()) refuse("it holds no position");
  if (source.records.size() > 1) refuse("it holds more than one position");
  PositionRecord& record = source.records.front();
  // The word must be read back with the caller's base, whatever the text has said of its own.
  if (source.notation.zero_based != notation.zero_based)
    record.word = Notation::board_word(*record.board);
  return {*record.board, std::move(record.word), std::move(record.moves)};
}

}  // namespace inarow
