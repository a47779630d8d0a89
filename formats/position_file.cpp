#include "formats/position_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/input/fields.hpp"
#include "formats/input/readers.hpp"
#include "formats/input/table.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

/// Works out a file's format from its first lines. It never waits for the line after a position,
/// since the writer of a pipe may be waiting for the answer.
class Recogniser {
 public:
  explicit Recogniser(Source& source) : source_(source), choice_(source.choice) {}

  std::unique_ptr<RecordReader> reader() {
    const InputFormat format = choice_.format;
    if (format == InputFormat::json) return read_json(source_);
    if (format == InputFormat::pons || format == InputFormat::fhourstones) {
      source_.imply_game(Rules::connect4());
    }
    if (format == InputFormat::lines || format == InputFormat::fhourstones) {
      return read_list(source_);
    }
    std::optional<std::size_t> previous;
    for (auto at = content_from(0, kPatience); at; previous = at, at = content_after(*at)) {
      const std::string line = unwrapped(text(*at));
      if (lowercase(line).starts_with("@relation")) return table(read_arff_header(source_));
      if (begins_json(line)) return read_json(source_);
      if (const auto row = find_cell_row(line, choice_)) return cell_table(*row, *at, previous);
      if (const auto header = header_at(*at)) return table(*header, *at + 1);
      if (const auto header = commented_header_above(*at)) return table(*header, *at);
      imply_game(line);
      if (const auto pairs = pairs_from(*at)) return table(*pairs);
      if (is_position(line)) break;
    }
    if (wants_table() && source_.skip_to_content() != nullptr) {
      source_.fail(*source_.peek(),
                   choice_.column.empty()
                       ? "no column is named position, board or moves; --column names another"
                       : fmt::format("no column is named '{}'", printable(choice_.column)));
    }
    return read_list(source_);
  }

 private:
  static constexpr std::size_t kMostLines = 256;
  static constexpr int kPatience = 250;  // milliseconds

  bool wants_table() const {
    return choice_.format == InputFormat::table || choice_.format == InputFormat::uci ||
           !choice_.column.empty();
  }

  const std::string& text(std::size_t at) const { return source_.peek(at)->text; }

  /// The next line that is not blank or a comment, ours or ARFF's.
  std::optional<std::size_t> content_from(std::size_t at, int milliseconds) {
    for (bool is_first = at == 0; at < kMostLines; ++at) {
      const auto* const line = is_first ? source_.peek(at) : source_.peek_within(at, milliseconds);
      if (line == nullptr) break;
      const bool is_remark = trim(line->text, "\" \t").starts_with('%');
      if (!line->is_blank_row() && !line->is_comment() && !is_remark) return at;
      is_first = is_first && !is_remark;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> content_after(std::size_t at) {
    return content_from(at + 1, kPatience);
  }

  /// Of two lines that could be the header, the first is a title.
  std::optional<TableHeader> header_at(std::size_t at) {
    auto header = find_header(text(at), choice_);
    const auto next = header ? content_after(at) : std::nullopt;
    return next && find_header(text(*next), choice_) ? std::nullopt : header;
  }

  /// NumPy writes `# position,score`, and a first column may be named `#`.
  std::optional<TableHeader> commented_header_above(std::size_t at) {
    if (at == 0 || !source_.peek(at - 1)->is_comment()) return std::nullopt;
    const std::string_view comment = text(at - 1);
    auto header = find_header(comment.substr(comment.find('#') + 1), choice_);
    const bool fits =
        header && header->delimiter != ' ' && header->names.size() > 1 &&
        split_fields(text(at), header->delimiter).values.size() == header->names.size();
    return fits ? header : std::nullopt;
  }

  void imply_game(const std::string& line) {
    const Rules standard = Rules::connect4();
    const bool is_connectx = std::ssize(connectx_letters(line).value_or("")) == standard.cells();
    if (is_connectx || (board_row(line, standard.width) && !is_position(line) && is_grid(line))) {
      source_.imply_game(standard);
    }
  }

  /// Whether the line is the top of just as many rows as Connect Four has.
  bool is_grid(const std::string& top) {
    const Rules standard = Rules::connect4();
    std::size_t at = 0;
    while (unwrapped(text(at)) != top) ++at;
    int rows = 0;
    for (const Source::Line* line = nullptr;
         rows < standard.height && (line = source_.peek_within(at + rows, kPatience)) != nullptr &&
         board_row(line->text, standard.width);) {
      ++rows;
    }
    return rows == standard.height;
  }

  bool is_position(std::string_view line) const {
    if (board_row(line, source_.notation.rules.width)) return true;
    const auto words = split(line, " \t;");
    return parses(line) || (!words.empty() && parses(words[0]) && words.size() == 2 &&
                            PositionRecord().read_label(words[1]));
  }

  bool parses(std::string_view position) const {
    PositionRecord record;
    record.read_position(position, source_.notation);
    return record.board.has_value();
  }

  /// The header that a file of `position,label` rows lacks, if these are such rows.
  std::optional<TableHeader> pairs_from(std::size_t first) {
    const char delimiter = wants_table() ? delimiter_of(text(first)) : ',';
    bool is_certain = wants_table();
    bool has_long_word = false;
    int rows = 0;
    for (std::optional at = first; at; at = content_from(*at + 1, 0), ++rows) {
      const std::string line = unwrapped(text(*at));
      const auto fields = split_fields(line, delimiter).values;
      if (fields.size() != 2 || !PositionRecord().read_label(fields[1])) return std::nullopt;
      const bool is_moves = line.find_first_not_of("0123456789, \t") == line.npos;
      is_certain = is_certain || (!is_moves && parses(fields[0]));
      has_long_word = has_long_word || (fields[0].size() > 3 && parses(fields[0]));
    }
    if (is_certain && choice_.column.empty()) return TableHeader{delimiter, {"position", "score"}};
    const bool is_doubtful =
        lowercase(source_.name()).ends_with(".csv") || (has_long_word && rows > 2);
    if (!is_doubtful || choice_.format != InputFormat::any) return std::nullopt;
    source_.fail(*source_.peek(first),
                 "the number after the comma may be a score or one more move: give --format csv or "
                 "--format lines, or add a header such as position,score");
  }

  static char delimiter_of(std::string_view line) {
    return line.find(';') != line.npos ? ';' : line.find('\t') != line.npos ? '\t' : ',';
  }

  std::unique_ptr<RecordReader> cell_table(const TableHeader& row, std::size_t at,
                                           std::optional<std::size_t> previous) {
    const auto header = previous ? as_header_for(text(*previous), row) : std::nullopt;
    if (header) return table(*header, at);
    return read_table(source_, lay_out(row, *source_.peek(at), source_));
  }

  /// The lines above the rows are a title and the header.
  std::unique_ptr<RecordReader> table(TableHeader header, std::size_t lines_above = 0) {
    for (std::size_t line = 0; line < lines_above; ++line) source_.take();
    const auto first = content_from(0, kPatience);
    const Source::Line* const row = first ? source_.peek(*first) : source_.peek();
    if (row == nullptr) return read_list(source_);
    return read_table(source_, lay_out(std::move(header), *row, source_));
  }

  Source& source_;
  const NotationChoice& choice_;
};

}  // namespace

PositionFile::PositionFile(const std::string& path, const NotationChoice& choice,
                           const std::atomic<bool>* interrupt)
    : source_(path, choice, interrupt) {
  source_.read_game_line();
  reader_ = Recogniser(source_).reader();
}

std::optional<PositionRecord> PositionFile::next() {
  auto record = ended_ ? std::nullopt : reader_->next();
  ended_ = !record || record->ends_file;
  return record;
}

}  // namespace inarow
