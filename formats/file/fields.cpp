#include "formats/file/fields.hpp"

#include <csv.h>

namespace inarow {

Fields split_fields(std::string_view row, char delimiter, bool* has_open_quote) {
  const auto add = [](void* text, std::size_t size, void* fields) {
    const std::string_view field = trim({static_cast<const char*>(text), size});
    // An apostrophe alone is a spreadsheet's mark for text.
    static_cast<Fields*>(fields)->emplace_back(field.substr(field.rfind('\'') == 0 ? 1 : 0));
  };
  Fields fields;
  fields.reserve(count_of(delimiter, row) + 1);
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_set_quote(&parser, !contains(row, '"') && count_of('\'', row) > 1 ? '\'' : '"');
  csv_set_term_func(&parser, [](unsigned char) { return 0; });
  csv_parse(&parser, row.data(), row.size(), add, nullptr, &fields);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool is_open = csv_fini(&parser, add, nullptr, &fields) != 0;
  if (has_open_quote) *has_open_quote = is_open;
  csv_free(&parser);
  if (delimiter == ' ') std::erase(fields, "");
  return fields;
}

Fields trimmed(Fields fields, std::size_t least) {
  while (fields.size() > least && fields.back().empty()) fields.pop_back();
  return fields;
}

}  // namespace inarow
