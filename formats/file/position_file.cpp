#include "formats/file/position_file.hpp"

#include "formats/file/table.hpp"
#include "formats/game_spec.hpp"
#include "formats/input/line_record.hpp"

namespace inarow {
namespace {

/// Tables come before the formats that any line of cells or numbers would fit.
const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats = [] {
    std::vector<Format> all(text_formats().begin(), text_formats().end());
    all.insert(std::ranges::find(all, "drawings", &Format::name),
               {{"csv", csv_begins_at, open_table,
                 "with no header, the number after the comma may be a score or one more move"},
                {"tsv", tsv_begins_at, open_table},
                {"uci", nullptr, open_table}});
    all.insert(all.begin(), {"arff", arff_begins_at, open_arff});
    return all;
  }();
  return formats;
}

/// The comments and titles above the first record, in lower case.
std::vector<Line> preamble_of(Source& source) {
  constexpr std::size_t kMostLines = 256;
  std::vector<Line> lines;
  for (std::size_t at = 0; at < kMostLines && source.peek(at) != nullptr; ++at) {
    const SourceLine& line = *source.peek(at);
    const bool is_title =
        is_caption(source, line.lower) &&
        count_of(',', line.lower) + count_of(';', line.lower) + count_of('\t', line.lower) < 2 &&
        !has_any_of(line.lower, "{(");
    if (source.is_content(at) && !is_title) break;
    lines.push_back({lowercase(line.text), line.number});
  }
  return lines;
}

/// What the user has left to the defaults, the file must not say otherwise.
void check_preamble(const std::vector<Line>& lines, const Source& source, bool is_game_named) {
  for (const Line& line : lines) {
    const bool names_a_game = !source.has_game() && mentions_a_larger_game(line.text);
    if (!is_game_named && (names_a_game || speaks_against(line.text, source.rules())))
      source.fail(line, fmt::format("this seems to tell of another game than {}; --game settles it",
                                    game_name(source.rules())));
    const bool says_from_0 = contains(line.text, "zero-based") || contains(line.text, " 0-based");
    if (says_from_0 && !source.notation.zero_based && line.text.starts_with('#'))
      source.fail(
          line,
          "this seems to say that numbers count from 0: give --zero-based, or take the line out");
  }
}

}  // namespace

std::string_view parse_input_format(std::string_view name) {
  return name == "auto" ? "" : parse_choice(name, all_formats());
}

std::string names_of_formats() { return names_of(all_formats()); }

PositionFile::PositionFile(const std::string& path, const NotationChoice& choice,
                           const std::atomic<bool>* interrupt)
    : lines_(path, interrupt, Source::kMaxRecordBytes),
      source_({lines_.name(), [this] { return lines_.next(); }, lines_.is_regular_file()}, choice) {
  const Format* format = &choose_format(source_, all_formats());
  // Only tables and objects have columns.
  if (!choice.column.empty() && format->open != open_json && format->open != open_arff &&
      format->open != open_table)
    format = &*std::ranges::find(all_formats(), "csv", &Format::name);
  format_ = format->name;
  const bool is_game_named = source_.has_game();
  const std::vector<Line> preamble =
      format->counts_blank_lines || format_ == "psq" ? std::vector<Line>() : preamble_of(source_);
  reader_ = format->open(source_);
  while (source_.records.empty() && reader_()) continue;
  source_.is_settled = true;
  check_preamble(preamble, source_, is_game_named);
  if (source_.records.empty() && !(interrupt != nullptr && *interrupt))
    refuse("{} has no position", lines_.name());
}

std::string PositionFile::description() const {
  return fmt::format("{}: read as {}, for {}{}", lines_.name(), format_,
                     game_name(notation().rules),
                     notation().zero_based ? ", with numbers from 0" : "");
}

std::optional<PositionRecord> PositionFile::next() {
  while (!has_ended_ && source_.records.empty() && reader_()) continue;
  if (has_ended_ || source_.records.empty()) return std::nullopt;
  PositionRecord record = std::move(source_.records.front());
  source_.records.pop_front();
  has_ended_ = record.ends_file;
  return record;
}

}  // namespace inarow
