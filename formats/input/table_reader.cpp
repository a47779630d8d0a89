#include "formats/input/position_file.hpp"

namespace inarow {

Reader read_table(Source& source, const Header& header, bool is_arff) {
  const Fields names = header.names[0].empty() ? header.names : trimmed(header.names);
  // Where a row is stones and gaps alone, a blank one is the empty board, and may be the first.
  std::size_t first = 0;
  while (first < 256 && source.peek(first) && is_blank(source.lines[first])) ++first;
  const std::string top = source.peek(first) ? source.lines[first].text : "";
  const bool has_gaps = matches(replace_all(top, "[\" ]"_re, ""),
                                R"((?i)^(?=.*[,;\t]{2})((-?[12](\.0)?|[xo]|)[,;\t]){8})"_re);
  return [=, &source, delimiter = header.delimiter, read_row = RowReader()]() mutable {
    // A row may begin as a comment does, with `#1` or a spreadsheet's `#REF!`.
    const auto is_row = [&](const Line& line) {
      return (is_blank(line) ? has_gaps : !matches(line.text, "^[\" ]*# "_re)) &&
             names.size() > 1 && split_fields(line.text, delimiter).size() == names.size();
    };
    if (!source.skip_to_content(is_row)) return false;
    Line row = source.take();
    if (is_arff && trim(row.text, "\" \t").starts_with('%')) return true;
    bool open = false;
    auto values = split_fields(names.size() > 1 ? unwrapped(row.text) : row.text, delimiter, &open);
    // A quoted field may go on over several lines.
    for (int lines = 1; open && !row.is_cut; ++lines) {
      if (lines == 256 || row.text.size() > Source::kMaxRecordBytes || !source.peek())
        source.fail(row, "a quote is opened and not closed");
      values = split_fields(row.text += '\n' + source.take().text, delimiter, &open);
    }
    const std::size_t fields = (values = trimmed(std::move(values), names.size())).size();
    // Files that are joined end to end repeat their header.
    if (std::ranges::equal(values, names, {}, lowercase)) return true;
    values.resize(names.size());
    try {
      if (!read_row) read_row = reader_of_rows(names, values, source);
    } catch (const InputError& error) {
      source.fail(row, error.what());
    }
    source.add(row, [&](PositionRecord& record) {
      if (fields != names.size())
        refuse("the row has {}, and the table has {}", counted(fields, "field"), names.size());
      if (matches(values[0], "(?i)^(totals?|sum|mean|average)[: ]*$"_re))
        refuse("it is a row of totals, not a position");
      read_row(values, record);
    });
    return true;
  };
}

Reader read_arff(Source& source) {
  for (Fields names; source.peek() && names.size() <= 1024;) {
    const std::string line = lowercase(unwrapped(trim(source.take().text, ",; \t")));
    const Fields words = split_fields(replace_all(line, "\t"_re, " "), ' ');
    if (line.starts_with("@data") && !names.empty()) return read_table(source, {',', names}, true);
    if (words.size() > 1 && words[0] == "@attribute") names.push_back(words[1]);
  }
  refuse("{}: the ARFF file has no line @data after 1 to 1024 attributes", source.reader.name());
}

}  // namespace inarow
