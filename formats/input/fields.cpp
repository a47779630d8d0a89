#include "formats/input/fields.hpp"

#include "formats/text.hpp"

namespace inarow {

Fields split_fields(std::string_view row, char delimiter) {
  Fields fields;
  std::string field;
  char quote = 0;
  const auto close_field = [&] {
    if (delimiter != ' ' || !field.empty()) fields.values.emplace_back(trim(field));
    field.clear();
  };
  for (std::size_t at = 0; at < row.size(); ++at) {
    const char c = row[at];
    if (quote != 0 && c == quote) {
      const bool is_doubled = at + 1 < row.size() && row[at + 1] == quote;
      if (is_doubled) field += row[++at];
      if (!is_doubled) quote = 0;
    } else if (quote == 0 && c == delimiter) {
      close_field();
    } else if (quote == 0 && (c == '"' || c == '\'') && trim(field).empty()) {
      // An apostrophe alone is a spreadsheet's mark for text.
      if (c == '"' || row.find(c, at + 1) != row.npos) quote = c;
    } else {
      field += c;
    }
  }
  close_field();
  fields.has_open_quote = quote != 0;
  return fields;
}

std::string unwrapped(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('"')) return std::string(line);
  const std::string_view cell = line.substr(0, line.find_last_not_of(",; \t") + 1);
  for (std::size_t at = cell.find('"', 1); at != cell.npos; at = cell.find('"', at + 2)) {
    if (at + 1 == cell.size()) return split_fields(cell, '\n').values.front();
    if (cell[at + 1] != '"') break;
  }
  return std::string(line);
}

}  // namespace inarow
