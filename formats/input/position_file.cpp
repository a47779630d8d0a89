#include "formats/input/position_file.hpp"

#include "formats/game_record.hpp"
#include "formats/game_spec.hpp"
#include "formats/grid.hpp"

namespace inarow {
namespace {

/// Works out a file's format from its first lines. It never waits for the line after a position,
/// since the writer of a pipe may be waiting for the answer.
struct Recogniser {
  using enum InputFormat;
  static constexpr int kPatience = 250;  // milliseconds

  Source& source;
  const NotationChoice& choice = source.choice;
  const bool wants_table = choice.format == table || choice.format == uci || !choice.column.empty();
  std::optional<Line> mention{};  ///< The first line that speaks of another game than the default.

  Reader reader() {
    if (choice.format == json) return read_json(source);
    if (choice.format == pons || choice.format == fhourstones) source.imply_game(Rules::connect4());
    if (choice.format == lines || choice.format == fhourstones) return read_list(source);
    std::string above;
    for (auto at = content_from(0, LineReader::kForever); at; at = content_from(*at + 1)) {
      const std::string line = text(*at);
      if (above.empty() && (line == "(" || is_game_record(line))) return read_games(source);
      if (line.starts_with("@relation")) return read_arff(source);
      if (matches(line, R"(^[["\s]*+\{(?![{\d]))"_re)) return read_json(source);
      if (Reader rows = table_at(*at, above)) return rows;
      if (is_position(above = line)) break;
    }
    if (!wants_table || !source.skip_to_content()) return read_list(source);
    const auto name = choice.column.empty() ? "position, board or moves; --column names another"
                                            : "'" + printable(choice.column) + "'";
    source.fail(*source.peek(), "no column is named " + name);
  }

  std::string text(std::size_t at) { return lowercase(unwrapped(trim(source.peek(at)->text))); }

  /// The next of the first lines that is not blank or a comment, ours or ARFF's.
  std::optional<std::size_t> content_from(std::size_t at, int wait = kPatience) {
    for (; at < 256 && source.peek(at, wait); ++at) {
      if (!mention && mentions_a_larger_game(text(at))) mention = source.lines[at];
      if (!is_content(source.lines[at])) continue;
      if (!text(at).starts_with('%')) return at;
      if (wait != 0) wait = kPatience;
    }
    return std::nullopt;
  }

  bool is_position(std::string_view line) const {
    line = without_comment(line);
    return kind_of(line, source.notation.rules) != GridLine::other ||
           kind_of(line, choice.rules.value_or(Rules::connect4())) != GridLine::other ||
           are_symbols(cells_of(line, source.notation.rules)) ||
           source.notation.try_parse(PositionRecord().take_label(line));
  }

  /// If this line is a table's header or its first row.
  Reader table_at(std::size_t at, const std::string& above) {
    const std::string line = text(at);
    const char delimiter = contains(line, ';') ? ';' : contains(line, '\t') ? '\t' : ',';
    const Fields all = split_fields(line, delimiter), row = trimmed(all);
    const Fields names = trimmed(split_fields(above, delimiter));
    const bool has_names = names.size() > 1 && names.size() >= row.size() &&
                           names.size() <= all.size() && !is_position(above);
    // A row with a field for each cell needs no header, or may have any.
    if (!contains(line, '[') && !board_among(row, choice).empty())
      return rows_from(has_names ? at : 0, {delimiter, has_names ? names : Fields(row.size())});
    // Of two lines that could be the header, the first is a title. A tab may be its first byte.
    if (const auto header = header_in(lowercase(unwrapped(source.lines[at].text)), source)) {
      const auto next = content_from(at + 1);
      if (!next || !header_in(text(*next), source)) return rows_from(at + 1, *header);
    }
    // NumPy writes `# position,score`, and a first column may be named `#`.
    const std::string comment = at > 0 && is_comment(source.lines[at - 1]) ? text(at - 1) : "";
    const auto head = header_in(comment.substr(comment.find('#') + 1), source).value_or(Header());
    const bool fits = split_fields(line, head.delimiter).size() == head.names.size();
    if (fits && contains(",;\t", head.delimiter)) return rows_from(at, head);
    // Values under a row of names that were not understood are no position by themselves.
    const auto is_name = [](auto& name) { return matches(name, "^[a-z][^/#]{2,}$"_re); };
    const bool is_named = std::ranges::all_of(names, is_name) && !std::ranges::all_of(row, is_name);
    if (has_names && is_named && !wants_table) return rows_from(at, {delimiter, names});
    const char between = wants_table ? delimiter : ',';
    return are_labelled(at, between) ? rows_from(0, {between, {"position", "score"}}) : nullptr;
  }

  /// Whether the lines from here on are `position,label` with no header.
  bool are_labelled(std::size_t first, char delimiter) {
    bool is_certain = wants_table, has_long_word = false;
    int rows = 0;
    for (std::optional at = first; at; at = content_from(*at + 1, 0), ++rows) {
      const Fields fields = split_fields(text(*at), delimiter);
      if (fields.size() != 2 || !PositionRecord().read_label(fields[1])) return false;
      if (!source.notation.try_parse(fields[0])) continue;
      is_certain |= !has_only(text(*at), "0123456789, \t");
      has_long_word |= fields[0].size() > 3;
    }
    if (is_certain && choice.column.empty()) return true;
    const bool is_csv = lowercase(source.reader.name()).ends_with(".csv");
    if (choice.format != any || !(is_csv || (has_long_word && rows > 2))) return false;
    source.fail(source.lines[first],
                "the number after the comma may be a score or one more move: give --format csv or "
                "--format lines, or add a header such as position,score");
  }

  Reader rows_from(std::size_t first, const Header& header) {
    for (; first > 0; --first) {
      const Line above = source.take();
      if (first > 1 && !side_in_words(lowercase(above.text)).empty())
        source.fail(above, "a table has its side to move in a column to_move");
      if (above.is_cut) source.fail(above, "the header is longer than 64 KiB");
    }
    return read_table(source, header);
  }
};

}  // namespace

PositionFile::PositionFile(const std::string& path, const NotationChoice& choice,
                           const std::atomic<bool>* interrupt)
    : source_(path, choice, interrupt) {
  Recogniser recogniser{source_};
  reader_ = recogniser.reader();
  while (source_.records.empty() && reader_()) continue;
  source_.is_settled = true;
  if (const auto& at = recogniser.mention; at && !source_.choice.rules)
    source_.fail(*at, "this seems to name a game, and the default is tictactoe; --game settles it");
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
