// Weka's ARFF: a table whose header is a line for each attribute.

#include "formats/file/table.hpp"

namespace inarow {

/// Its comments begin with `%`, and may look like anything.
Fit arff_begins_at(Source& source, std::size_t line) {
  std::optional at = line;
  while (at && source.peek(*at)->lower.starts_with('%')) at = source.content_from(*at + 1);
  return at && source.peek(*at)->lower.starts_with("@relation") ? Fit::yes : Fit::no;
}

Reader open_arff(Source& source) {
  constexpr std::size_t kMostAttributes = 1024;
  for (Fields names; source.peek() != nullptr && names.size() <= kMostAttributes;) {
    const std::string line = replace_all(trim(source.take().lower, ",; \t"), "\t", " ");
    if (line.starts_with("@data") && !names.empty()) return read_table(source, {',', names}, true);
    const Fields words = split_fields(line, ' ');
    if (words.size() > 1 && words[0] == "@attribute") names.push_back(words[1]);
  }
  refuse("{}: the ARFF file has no line @data after 1 to {} attributes", source.name(),
         kMostAttributes);
}

}  // namespace inarow
