#include <fmt/format.h>

#include "formats/game_spec.hpp"
#include "formats/input/fields.hpp"
#include "formats/input/table.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

/// UCI's labels: whether X won, or the result for X.
void read_label_for_x(PositionRecord& record, const std::string& word) {
  const std::string lower = lowercase(word);
  if (is_among(lower, {"positive", "true", "negative", "false"})) {
    const bool is_denied = lower == "negative" || lower == "false";
    record.labels.push_back({{1}, true, is_denied, word + (is_denied ? " (no win" : " (a win")});
    record.labels.back().word += " for X)";
  } else if (is_among(lower, {"win", "draw", "loss"})) {
    record.read_label(word);
    record.labels.back().word += " for X";
  } else {
    if (is_among(lower, {"", "?"})) return;
    record.label_error = fmt::format(
        "the label '{}' is not positive, negative, true, false, win, draw or loss; a column of "
        "scores must be named score",
        printable(word));
    return;
  }
  if (record.board->to_move() == Stone::o) record.labels.back().score = -record.labels.back().score;
}

class TableReader final : public RecordReader {
 public:
  TableReader(Source& source, TableLayout layout) : source_(source), layout_(std::move(layout)) {}

  std::optional<PositionRecord> next() override {
    // A row may begin as a comment does, with `#1` or a spreadsheet's `#REF!`.
    const auto is_row = [&](const Source::Line& line) {
      return names().size() > 1 && !trim(line.text, "\" ").starts_with("# ") &&
             split_fields(line.text, layout_.header.delimiter).values.size() == names().size();
    };
    while (source_.skip_to_content(is_row) != nullptr) {
      Source::Line line = source_.take();
      if (trim(line.text).starts_with('%')) continue;
      std::vector<std::string> fields = read_fields(line);
      // Files that are joined end to end repeat their header.
      if (std::equal(fields.begin(), fields.end(), names().begin(), names().end(),
                     [](const auto& field, const auto& name) { return lowercase(field) == name; }))
        continue;
      PositionRecord record = source_.begin_record(line);
      try {
        if (record.error.empty()) read_row(fields, record);
      } catch (const InputError& error) {
        record.word = printable(line.text);
        record.error = error.what();
      }
      return record;
    }
    return std::nullopt;
  }

 private:
  const std::vector<std::string>& names() const { return layout_.header.names; }

  /// A quoted field may go on over several lines.
  std::vector<std::string> read_fields(Source::Line& line) {
    constexpr int kMostLines = 256;
    const char delimiter = layout_.header.delimiter;
    Fields fields = split_fields(unwrapped(line.text), delimiter);
    for (int lines = 1; fields.has_open_quote && !line.is_cut; ++lines) {
      if (source_.peek() == nullptr || lines == kMostLines ||
          line.text.size() > Source::kMaxRecordBytes) {
        source_.fail(line, "a quote is opened and not closed");
      }
      line.text += '\n';
      line.text += source_.take().text;
      fields = split_fields(line.text, delimiter);
    }
    while (fields.values.size() > names().size() && fields.values.back().empty()) {
      fields.values.pop_back();
    }
    return fields.values;
  }

  void read_row(const std::vector<std::string>& fields, PositionRecord& record) const {
    if (fields.size() != names().size()) {
      throw InputError(fmt::format("the row has {}, and the table has {}",
                                   counted(fields.size(), "field"), names().size()));
    }
    if (layout_.version) check_export_version(fields[*layout_.version]);
    if (layout_.game)
      check_same_game(try_parse_game(fields[*layout_.game]), source_.notation.rules);
    std::optional<Stone> to_move;
    if (layout_.to_move) to_move = parse_side(fields[*layout_.to_move]);
    source_.read_position(record, position_of(fields), to_move);
    if (!record.board) return;
    for (const std::size_t column : layout_.labels) {
      if (layout_.labels_are_for_x) {
        read_label_for_x(record, fields[column]);
      } else {
        record.expect_label(fields[column]);
      }
    }
    std::vector<std::string> scores;
    scores.reserve(layout_.move_labels.size());
    for (const std::size_t column : layout_.move_labels) scores.push_back(fields[column]);
    if (!scores.empty()) record.expect_move_labels(scores, layout_.move_labels_are_weak);
  }

  std::string position_of(const std::vector<std::string>& fields) const {
    if (layout_.position) {
      const std::string& text = fields[*layout_.position];
      if (text.empty()) throw InputError("the position is blank; the empty board is `start`");
      return text;
    }
    std::string letters;
    for (const std::size_t column : layout_.cells) {
      const std::string mark = lowercase(fields[column]);
      if (mark.size() != 1 || kCellMarks.find(mark) == kCellMarks.npos) {
        throw InputError(fmt::format("field {} is '{}', but a cell is x, o or b", column + 1,
                                     printable(fields[column])));
      }
      letters += mark == "x" || mark == "o" ? mark[0] : '.';
    }
    return Notation::board_word(source_.notation.rules, letters);
  }

  Source& source_;
  TableLayout layout_;
};

}  // namespace

std::unique_ptr<RecordReader> read_table(Source& source, TableLayout layout) {
  return std::make_unique<TableReader>(source, std::move(layout));
}

void check_export_version(std::string_view version) {
  if (parse_count(version) == kExportVersion) return;
  throw InputError(fmt::format("it is an export of version {}, and this program reads version {}",
                               printable(version), kExportVersion));
}

void check_same_game(const std::optional<Rules>& named, const Rules& rules) {
  if (!named || *named == rules) return;
  throw InputError(
      fmt::format("it is of {}, but the file is read as {}", game_name(*named), game_name(rules)));
}

}  // namespace inarow
