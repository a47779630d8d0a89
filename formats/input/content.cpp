#include "formats/input/content.hpp"

#include "formats/position/tokens.hpp"

namespace inarow {
namespace {

constexpr std::string_view kOfHashBoards = "#xoXO |,/\t";

/// With `#` for a blank. A board that is put out of use by a `#` has a cell too many.
bool is_hash_board(std::string_view text, const Rules& rules) {
  const std::string_view first_word = text.substr(0, text.find_first_of(" \t;"));
  if (std::ssize(first_word) >= rules.cells()) text = first_word;
  const auto cells = std::ranges::count_if(text, is_one_of("#xoXO"));
  return has_only(text, kOfHashBoards) && has_any_of(text, "xoXO/") && cells >= rules.width &&
         (cells <= rules.cells() || cells == Rules::connect4().cells());
}

/// Where the comment at the end of a line begins. A `#` among stones is a cell.
std::size_t start_of_comment(std::string_view text) {
  const std::size_t start = std::min(text.find(" #"), text.find("\t#"));
  if (start == text.npos) return start;
  const std::string_view before = text.substr(0, start), rest = text.substr(start);
  const bool follows_cells =
      has_any_of(before, "#|xoXO") && has_only(before, "#|xoXO0123456789 ,\t");
  const bool may_be_cells = has_only(rest, kOfHashBoards) &&
                            (follows_cells || std::ranges::count_if(rest, is_one_of("#xoXO")) > 2);
  return may_be_cells ? text.npos : start;
}

SourceLine::Kind kind_of_line(const Line& line, const Rules& rules) {
  using enum SourceLine::Kind;
  // A spreadsheet's blank row still has its delimiters.
  if (!line.is_cut && has_only(line.text, ",; \t\f\v")) return blank;
  if (line.text.starts_with("```") || line.text.starts_with("//")) return comment;
  const std::string_view text = trim(line.text, "\" \t\f\v");
  if (!text.starts_with('#') || is_hash_board(text, rules)) return content;
  return has_only(text, "# |,") ? hashes : comment;
}

}  // namespace

SourceLine::SourceLine(Line line, const Rules& rules)
    : Line{plain(std::move(line.text)), line.number, line.is_cut},
      kind(kind_of_line(*this, rules)) {
  if (kind == Kind::comment) comment = lowercase(text);
  if (kind == Kind::comment || kind == Kind::blank) return;
  // In a spreadsheet's cells, as they are pasted, the tabs at either end stand for gaps.
  if (count_of('\t', text) > 1 && has_only(text, "xoXO\t")) {
    content = replace_all(text, "\t", ",");
  } else {
    const std::size_t start = start_of_comment(text);
    if (start != text.npos) comment = lowercase(std::string_view(text).substr(start));
    content = unwrapped(std::string_view(text).substr(0, start));
    if (text.ends_with(' ') && content.ends_with('|')) content += ' ';
  }
  lower = lowercase(content);
}

std::string unwrapped(std::string_view line) {
  line = trim(line);
  const std::string_view cell = line.substr(0, line.find_last_not_of(",; \t") + 1);
  if (cell.size() <= 2 || cell.front() != '"' || cell.back() != '"') return std::string(line);
  const std::string_view inside = cell.substr(1, cell.size() - 2);
  if (contains(replace_all(inside, "\"\"", ""), '"')) return std::string(line);
  return replace_all(inside.ends_with("| ") ? inside : trim(inside), "\"\"", "\"");
}

}  // namespace inarow
