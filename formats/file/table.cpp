#include "formats/file/table.hpp"

#include "formats/input/row_reader.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

class TableReader {
 public:
  TableReader(Source& source, const Header& header, bool is_arff)
      : source_(source),
        delimiter_(header.delimiter),
        names_(header.names[0].empty() ? header.names : trimmed(header.names)),
        is_arff_(is_arff),
        has_gaps_(begins_with_gaps()) {}

  bool operator()() {
    if (source_.skip_to_content([&](const SourceLine& line) { return is_row(line); }) == nullptr)
      return false;
    SourceLine row = source_.take();
    if (is_arff_ && row.lower.starts_with('%')) return true;
    Fields values = trimmed(take_fields(row), names_.size());
    // Files that are joined end to end repeat their header.
    if (std::ranges::equal(values, names_, {}, lowercase)) return true;
    const std::size_t fields = values.size();
    values.resize(names_.size());
    try {
      if (!rows_) rows_.emplace(names_, values, source_, RowReader::Of::table);
    } catch (const InputError& error) {
      source_.fail(row, error.what());
    }
    source_.add(row, [&](PositionRecord& record) {
      if (fields != names_.size())
        refuse("the row has {}, and the table has {}", counted(fields, "field"), names_.size());
      if (is_among(lowercase(trim(values[0], ": ")), {"total", "totals", "sum", "mean", "average"}))
        refuse("it is a row of totals, not a position");
      rows_->read(values, record);
    });
    return true;
  }

 private:
  /// Whether the first row that is not blank is stones and gaps alone. A blank one is then the
  /// empty board.
  bool begins_with_gaps() {
    constexpr std::size_t kLeastCells = 8;
    const auto first = source_.content_from(0);
    Fields cells =
        first ? split_fields(lowercase(source_.peek(*first)->text), delimiter_) : Fields();
    cells.resize(std::min(cells.size(), kLeastCells));
    const auto is_stone_or_gap = [](const std::string& cell) {
      return cell.empty() || side_of(cell);
    };
    return cells.size() == kLeastCells && is_among("", cells) &&
           std::ranges::all_of(cells, is_stone_or_gap);
  }

  /// A row may begin as a comment does, with `#1` or a spreadsheet's `#REF!`.
  bool is_row(const SourceLine& line) {
    const bool may_be_row = line.kind == SourceLine::Kind::blank
                                ? has_gaps_
                                : !trim(line.text, "\" ").starts_with("# ");
    return may_be_row && names_.size() > 1 &&
           split_fields(line.text, delimiter_).size() == names_.size();
  }

  /// A quoted field may go on over several lines.
  Fields take_fields(Line& row) {
    constexpr int kMostLines = 256;
    const bool is_wrapped = names_.size() > 1 && trim(row.text).starts_with('"');
    bool is_open = false;
    Fields values = split_fields(is_wrapped ? unwrapped(row.text) : row.text, delimiter_, &is_open);
    for (int lines = 1; is_open && !row.is_cut; ++lines) {
      if (lines == kMostLines || row.text.size() > Source::kMaxRecordBytes ||
          source_.peek() == nullptr)
        source_.fail(row, "a quote is opened and not closed");
      values = split_fields(row.text += '\n' + source_.take().text, delimiter_, &is_open);
    }
    return values;
  }

  Source& source_;
  char delimiter_;
  Fields names_;
  bool is_arff_;
  bool has_gaps_;
  std::optional<RowReader> rows_;
};

}  // namespace

Reader read_table(Source& source, const Header& header, bool is_arff) {
  return TableReader(source, header, is_arff);
}

}  // namespace inarow
