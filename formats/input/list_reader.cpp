#include <fmt/format.h>

#include <algorithm>

#include "formats/input/fields.hpp"
#include "formats/input/readers.hpp"
#include "formats/input/table.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

std::string_view without_comment(std::string_view text) {
  return text.substr(0, std::min(text.find(" #"), text.find("\t#")));
}

/// A line drawn between two rows, such as `---+---+---`. Dashes alone may be empty cells.
bool is_rule(std::string_view line, int width) {
  line = trim(line);
  if (line.empty() || line.find_first_not_of("-+|= ") != line.npos) return false;
  return !board_row(line, width);
}

class ListReader final : public RecordReader {
 public:
  explicit ListReader(Source& source) : source_(source) {}

  std::optional<PositionRecord> next() override {
    if (source_.choice.format == InputFormat::fhourstones) {
      while (source_.peek() != nullptr && source_.peek()->is_comment()) source_.take();
      return source_.peek() != nullptr ? std::optional(read_line(source_.take())) : std::nullopt;
    }
    const Source::Line* const line = source_.skip_to_content();
    if (line == nullptr) return std::nullopt;
    if (rules().cells() > rules().width && board_row(line->text, rules().width)) return read_rows();
    if (is_one_action(line)) return read_actions();
    return read_line(source_.take());
  }

 private:
  const Rules& rules() const { return source_.notation.rules; }

  PositionRecord read_line(const Source::Line& line) const {
    PositionRecord record = source_.begin_record(line, LineReader::kMaxLength);
    const std::string whole = unwrapped(without_comment(line.text));
    std::vector<std::string> words = words_of(whole);
    const bool has_label = source_.choice.format != InputFormat::openspiel && words.size() == 2 &&
                           record.read_label(words[1]);
    source_.read_position(record, has_label || words.size() == 1 ? words[0] : whole);
    if (record.board) return record;
    // Under a header, `4453,5` would be a position and its score.
    const auto header = find_header(line.text, source_.choice);
    if (header && header->names.size() > 1 && header->delimiter != ' ') {
      source_.fail(line, "a table's header below other positions; the earlier answers are suspect");
    }
    return record;
  }

  /// A spreadsheet may have put semicolons between the words, or quotes around them.
  static std::vector<std::string> words_of(std::string text) {
    if (text.find(';') == text.npos) std::replace(text.begin(), text.end(), '\t', ' ');
    if (text.starts_with('[') && text.ends_with(']')) return {text};
    const char delimiter = text.find(';') != text.npos ? ';' : ' ';
    Fields fields = split_fields(text, delimiter);
    while (fields.values.size() > 1 && fields.values.back().empty()) fields.values.pop_back();
    if (fields.has_open_quote) return {};
    const bool is_one_cell = delimiter == ';' && fields.values.size() == 1;
    if (is_one_cell) fields = split_fields(fields.values[0], ' ');
    return fields.values;
  }

  PositionRecord read_rows() {
    PositionRecord record = source_.begin_record(*source_.peek());
    std::string letters;
    int skipped = 0;
    while (std::ssize(letters) < rules().cells() && source_.peek() != nullptr) {
      const Source::Line& line = *source_.peek();
      const bool is_between_layers = letters.size() % (rules().width * rules().height) == 0;
      if (const auto row = board_row(line.text, rules().width)) {
        letters += *row;
      } else if (!(is_rule(line.text, rules().width) ||
                   (is_between_layers && line.is_blank_row())) ||
                 ++skipped > rules().cells()) {
        break;
      }
      source_.take();
    }
    if (std::ssize(letters) == rules().cells()) {
      source_.read_position(record, Notation::board_word(rules(), letters));
    } else {
      record.word = letters;
      record.error = fmt::format("the board has {} cells, and the game has {}", letters.size(),
                                 rules().cells());
    }
    return record;
  }

  bool is_one_action(const Source::Line* line) const {
    return source_.choice.format == InputFormat::openspiel && line != nullptr &&
           parse_count(trim(line->text)) && *parse_count(trim(line->text)) < count_actions(rules());
  }

  /// A state as OpenSpiel serialises it, one action to a line.
  PositionRecord read_actions() {
    PositionRecord record = source_.begin_record(*source_.peek());
    std::string actions;
    while (is_one_action(source_.peek())) {
      const std::string action(trim(source_.take().text));
      if (actions.size() < LineReader::kMaxLength) actions += action + ' ';
    }
    source_.read_position(record, actions);
    return record;
  }

  Source& source_;
};

}  // namespace

std::optional<std::string> board_row(std::string_view line, int width) {
  const std::string lower = lowercase(without_comment(line));
  if (lower.find_first_not_of("xo.-_b|,;\" \t") != lower.npos) return std::nullopt;
  std::string letters;
  const auto add = [&](char mark) { letters += mark == 'x' || mark == 'o' ? mark : '.'; };
  if (std::count(lower.begin(), lower.end(), '|') == width - 1 && width > 1) {
    // Between bars, a space is an empty cell.
    for (const std::string& cell : split_fields(lower, '|').values) {
      if (cell.size() > 1) return std::nullopt;
      add(cell.empty() ? '.' : cell[0]);
    }
  } else {
    for (const char c : lower) {
      if (kCellMarks.find(c) != kCellMarks.npos) add(c);
    }
  }
  return std::ssize(letters) == width ? std::optional(letters) : std::nullopt;
}

std::unique_ptr<RecordReader> read_list(Source& source) {
  return std::make_unique<ListReader>(source);
}

}  // namespace inarow
