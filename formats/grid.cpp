#include "formats/grid.hpp"

namespace inarow {
namespace {

using enum GridLine;

bool is_cell(std::string_view word) {
  return is_whole_number(word) || is_symbol(word) || word == "?";
}

/// The parts between bars, if each is one cell. There a gap is a cell too.
Words cells_between(char bar, std::string_view text) {
  Words parts;
  for (std::size_t at = 0, end = 0; contains(text, bar) && end != text.npos; at = end + 1) {
    end = text.find(bar, at);
    if (!is_cell(parts.emplace_back(trim(text.substr(at, end - at))))) return {};
  }
  return parts;
}

/// Whether they count up or down from 0, 1 or a, and again after every so many.
bool are_labels(const Words& words, int period) {
  const auto counts = [&](int first, int step) {
    return std::ranges::all_of(words, [&, at = 0](std::string_view word) mutable {
      const int number = first + step * (at++ % period);
      return parse_count(word) == number || (word.size() == 1 && word[0] == 'a' + number - 1);
    });
  };
  return !words.empty() && std::ssize(words) % period == 0 &&
         (counts(0, 1) || counts(1, 1) || counts(period, -1) || counts(period - 1, -1));
}

/// Between rules, blank lines beside one row are only there to give it room.
Words without_spacers(std::vector<Words> bands, int height) {
  std::erase(bands, Words());
  const auto is_filled = [&](std::string_view line) {
    return !has_only(line, "| ") || count_of('|', line) != count_of('|', bands[0][0]);
  };
  Words all, one_of_each;
  // If the first rows have none, the blank line is a row, and the next board follows it.
  bool has_spacers = std::ssize(bands) >= std::clamp(height, 2, 3) &&
                     (bands[0].size() > 1 || (height > 2 && bands[1].size() > 1));
  for (const Words& band : bands) {
    all.insert(all.end(), band.begin(), band.end());
    one_of_each.push_back(std::ranges::max(band, {}, is_filled));
    has_spacers &= band.size() <= 3 && std::ranges::count_if(band, is_filled) <= 1;
  }
  return has_spacers ? one_of_each : all;
}

std::string read_unlabelled(const Words& rows, const Rules& rules) {
  // A border on either side leaves a gap there in every row.
  int left = 1, right = 1;
  std::vector<Words> grid;
  for (const std::string_view line : rows) {
    const Words& cells = grid.emplace_back(cells_of(line, rules));
    left &= std::ssize(cells) > rules.width && cells.front().empty();
    right &= std::ssize(cells) > rules.width && cells.back().empty();
  }
  Words cells;
  for (const Words& line : grid) {
    if (const auto size = std::ssize(line) - left - right; size != rules.width)
      refuse("row {} has {} cells, not {}", &line - grid.data() + 1, size, rules.width);
    cells.insert(cells.end(), line.begin() + left, line.end() - right);
  }
  return letters_of(cells, rules, /*is_drawn=*/true);
}

}  // namespace

Words cells_of(std::string_view text, const Rules& rules, bool checks_rows) {
  for (const char bar : {'|', ',', ';'}) {
    Words cells = cells_between(bar, text);
    const auto count = std::ssize(cells);
    if (count > 0 && (bar == '|' || count == rules.width || count == rules.cells())) return cells;
  }
  const Regex tokens = R"re((?x)
      (?: (dtype|device)=[^)]* | np\.\w+ | array | tensor | matrix | const | let | board[=:]? | = )
      (?! [^][(){}\s,;'"/|] ) (*SKIP)(*FAIL)                 # passed over: what a program calls it
    | '[^']*' | "[^"]*" | [[({] \s*+ [^][(){}\s,;'"/|]*+ \s*+ [])}]  # a cell or a row, wrapped
    | [[,] \s*+ (?=,) | , \s{2,}+ (?=\])                     # a blank as Java prints it
    | [])}/|] | [^][(){}\s,;'"/|]+)re"_re;
  Words cells;
  std::size_t whole_rows = 0;
  for (const std::string_view token : find_all(trim(text, ",; "), tokens)) {
    if (token[0] == ',' && text[0] != '[') continue;
    const bool is_quoted = contains("'\"", token[0]), is_end = contains("])}/|", token.back());
    const auto word = trim(token, is_quoted ? token.substr(0, 1) : "[({,/|})]");
    // `102` and `" x "` are rows, and `b2` is a move, which stays whole.
    const bool is_row =
        matches(word, R"(^(?!.*\.0)[012][012.]{2,}$)"_re) ||
        (is_quoted && std::ssize(word) == rules.width && matches(word, "^ ..|.. $"_re));
    const bool is_name = !is_quoted && matches(word, "^[a-z].*[1-9]"_re);
    const bool is_one = word.empty() ? !is_end : !is_row && (is_name || is_cell(trim(word)));
    for (const auto cell : is_one ? Words{word} : find_all(word, R"(.[\x80-\xBF]*)"_re))
      cells.push_back(trim(cell));
    if (!is_end || is_one) continue;
    if (checks_rows && cells.size() % rules.width != 0)
      refuse("the '{}' at character {} ends a row of {} cells, not {}", token.back(),
             token.end() - text.begin(), cells.size() - whole_rows, rules.width);
    whole_rows = cells.size();
  }
  return cells;
}

GridLine kind_of(std::string_view line, const Rules& rules) {
  if ((line = trim(line)).empty() || contains(line, '/')) return other;
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  // Most lines of moves, and boards on one line, end here.
  const bool is_no_row = word.size() > 3 && std::ssize(word) != rules.width;
  if (is_no_row && (parse_count(word) || has_only(word, "xo."))) return other;
  const bool counts = std::ssize(line) == rules.width && contains("0123456789 abcdefghi", line);
  if (matches(line, counts ? "^(0123|123|abc)"_re : R"(^layer \d+$)"_re)) return heading;

  Words cells = cells_of(line, rules);
  const auto bars = count_of('|', line);
  if (bars > 0) std::erase(cells, "");
  const auto count = std::ssize(cells);
  if (count > 0 && has_only(line, "-_=+|: ")) {
    if (!cells_between('|', line).empty()) return contains(line, ' ') ? row : row_or_rule;
    const bool could_be_row = is_symbol(cells[0]) && cells == Words(rules.width, cells[0]);
    return could_be_row && bars == 0 ? row_or_rule : rule;
  }
  if (count == rules.width && are_labels(cells, rules.width)) {
    // Columns that count backwards are not understood, and so spoil their drawing as a row does.
    if (!is_among(cells[0], {"0", "1", "a"})) return row;
    return are_symbols(cells) || bars > 0 ? row_or_heading : heading;
  }
  if (bars > 0 && !cells_between('|', line.substr(line.find('|'))).empty())
    return bars <= rules.width + (line[0] == '|' ? 2 : 1) ? row : other;

  // Numbers other than stones need marks or a label beside them, and two words of numbers are
  // moves and a score.
  const bool has_marks = !std::ranges::all_of(cells, is_whole_number);
  const bool is_drawn = has_marks || line.substr(word.size()).starts_with("  ");
  const int labels = static_cast<int>(count) - rules.width;
  if (labels < 0 || labels > 2 || (count == rules.cells() && rules.height > 1)) return other;
  if (!has_marks && labels == 0 && count > 2 && split(line, " \t;").size() == 2) return other;
  const auto first = cells.begin(), inner = first + std::min(labels, 1);
  const bool is_row = std::all_of(inner, inner + rules.width, is_drawn ? is_cell : is_symbol);
  return is_row || std::all_of(first, first + rules.width, is_symbol) ? row : other;
}

Words rows_among(const Words& lines, const Rules& rules) {
  std::vector<std::pair<std::string_view, GridLine>> kinds;
  for (const std::string_view line : lines) kinds.emplace_back(trim(line), kind_of(line, rules));
  // Above `4 x 6`, `1 2 3` is the numbers of cells.
  const bool is_numbered = rules.cells() == 9 && lines.size() > 1 && has_any_of(lines[1], "456");
  if (is_numbered && kinds[0].second == heading) kinds[0].second = row;
  const auto is_alike = [&](std::string_view line) {
    return std::ranges::any_of(kinds, [&](const auto& sure) {
      const auto& [text, kind] = sure;
      return kind <= row && text.size() == line.size() && contains(text, trim(line, "| ")[0]);
    });
  };
  // A line in doubt is a row if it looks like the others, unless only all or none of them add up.
  // If nothing adds up, the first choice is made again, for the error.
  enum Doubts { alike, all, none };
  Words rows;
  for (const Doubts taken : {alike, all, none, alike}) {
    std::vector<Words> bands(1);
    for (const auto& [line, kind] : kinds) {
      const bool is_taken = kind >= row_or_rule && (taken == alike ? is_alike(line) : taken == all);
      if (kind <= row || is_taken) bands.back().push_back(line);
      if (kind == rule || (kind == row_or_rule && !is_taken)) bands.emplace_back();
    }
    rows = without_spacers(bands, rules.height);
    // A table of Markdown needs a header, which may be left empty.
    const bool has_header = bands.size() == 2 && bands[0].size() == 1 && has_only(rows[0], "| ");
    if (has_header && std::ssize(bands[1]) == rules.height) return bands[1];
    if (!rows.empty() && std::ssize(rows) % (rules.height * rules.depth) == 0) break;
  }
  return rows;
}

std::string read_rows(Words rows, const Rules& rules) {
  // Beside letters, numbers that count the rows are labels even if the board is whole with them.
  const auto has_xo = [](std::string_view line) { return has_any_of(line, "xo"); };
  const bool is_sure = rules.height > 2 && rules.width > 1 && std::ranges::any_of(rows, has_xo);
  for (const bool is_left : {true, false}) {
    Words rest, ends;
    for (const std::string_view line : rows) {
      const Words parts = groups(
          trim(line), is_left ? R"(^\|? *([^\s|[:),;]*)(.*))"_re : R"(^(.*[\s|\]]|)(.*))"_re);
      ends.push_back(parts[is_left ? 0 : 1]);
      rest.push_back(is_left ? trim(parts[1], ":),;") : parts[0]);
    }
    if (!are_labels(ends, rules.height) && !are_labels(ends, rules.height * rules.depth)) continue;
    const auto whole = unless_refused([&] { return read_unlabelled(rows, rules); });
    if (whole && matches(rest[0], "^[| ]{2,}$"_re))
      refuse("the first column may be labels or stones: leave labels out, or write . for a blank");
    if (!whole || (is_left && is_sure)) rows = rest;
  }
  return read_unlabelled(rows, rules);
}

std::string read_grid(std::string_view text, const Rules& rules) {
  const Words lines = find_all(text, R"(\S[^\r\n]*)"_re);
  const auto is_drawn = [&](std::string_view line) { return kind_of(line, rules) != other; };
  const bool is_list = matches(text, R"(/|\[\[|^\s*+[^\n]*\[[^][\n]*+(\n|$))"_re);
  const bool has_rows = !is_list && (lines.size() > 1 || rules.cells() == rules.width);
  if (has_rows && std::ranges::any_of(lines, is_drawn))
    return read_rows(rows_among(lines, rules), rules);
  return letters_of(cells_of(text, rules, true), rules);
}

}  // namespace inarow
