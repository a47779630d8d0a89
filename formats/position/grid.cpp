#include "formats/position/grid.hpp"

#include <utility>

#include "formats/position/tokens.hpp"

namespace inarow {
namespace {

using Kind = Token::Kind;

std::optional<std::string_view> label_in(const Token& token, const Rules& rules) {
  const std::string_view label = token.text.substr(0, token.text.find_last_not_of(":.") + 1);
  const bool is_label = (label.size() == 1 && is_letter(label[0])) ||
                        parse_count(label).value_or(Rules::kMaxCells) <= rules.height * rules.depth;
  return token.kind == Kind::word && is_label ? std::optional(label) : std::nullopt;
}

/// Takes `3`, `c:`, `2)` or `row 1` off, and a border that stands outside it.
std::optional<std::string_view> take_left_label(Tokens& tokens, const Rules& rules) {
  if (tokens.size() > 1 && (tokens[0].kind == Kind::bar || tokens[0].text == "row"))
    tokens = tokens.subspan(1);
  const auto label = tokens.size() > 1 ? label_in(tokens[0], rules) : std::nullopt;
  if (!label) return std::nullopt;
  const bool has_mark = is_among(tokens[1].text, {")", ":", ","});
  tokens = tokens.subspan(has_mark ? 2 : 1);
  return label;
}

std::optional<std::string_view> take_right_label(Tokens& tokens, const Rules& rules) {
  if (tokens.size() < 2) return std::nullopt;
  const auto label = label_in(tokens.back(), rules);
  tokens = tokens.first(tokens.size() - 1);
  return label;
}

/// A spreadsheet pads a line with commas, and a row of a list has one after it. But where commas
/// divide the cells, those at the end may be gaps.
Tokens without_padding(Tokens tokens) {
  Tokens inner = tokens;
  while (!inner.empty() && inner.back().kind == Kind::comma) inner = inner.first(inner.size() - 1);
  const bool are_fields =
      inner.empty() || (inner.size() == 1 ? is_cell(inner[0].text) : has_kind(inner, Kind::comma));
  return are_fields && (inner.empty() || inner.back().kind != Kind::close) ? tokens : inner;
}

/// Whether the word has as much room on both sides between its bars, as one cell would.
bool is_centred(const Token& left, const Token& word, const Token& right) {
  const auto before = word.text.begin() - left.text.end();
  const auto after = right.text.begin() - word.text.end();
  return std::abs(before - after) <= 2;
}

/// The words of a row, and a gap for each field that has none.
Words words_of(Tokens tokens, RowStyle style, bool has_bars) {
  const Kind separator = has_bars ? Kind::bar : Kind::comma;
  Words words;
  bool is_empty = true;
  const Token* last = nullptr;
  for (const Token& token : tokens) {
    const bool follows_its_kind = last != nullptr && last->kind == token.kind;
    const bool is_second_bar = style.has_doubled_bars && follows_its_kind && last->touches(token);
    const bool is_empty_bracket =
        token.kind == Kind::close && last != nullptr && last->kind == Kind::open;
    if (token.kind == separator) {
      if (is_empty && !is_second_bar) words.emplace_back();
      is_empty = true;
    } else if (is_empty_bracket) {
      words.emplace_back();
      is_empty = false;
    } else if (token.kind != Kind::open && token.kind != Kind::close) {
      words.push_back(token.text);
      is_empty = false;
    }
    last = &token;
  }
  if (is_empty && has_kind(tokens, separator)) words.emplace_back();
  return words;
}

/// A word is one cell if it can be, but a word alone, as `102`, is a whole row.
Words cells_of(const Words& words, const Rules& rules) {
  const bool is_alone = rules.width > 1 && words.size() <= 3 &&
                        std::ssize(words) - std::ranges::count(words, "") == 1;
  Words cells;
  for (const std::string_view word : words) {
    const bool is_row = is_alone && (std::ssize(word) == rules.width || !is_symbol(trim(word)));
    if (!is_row && is_cell(trim(word))) {
      cells.push_back(word);
    } else {
      add_characters(word, cells);
    }
  }
  for (std::string_view& cell : cells) cell = trim(cell);
  return cells;
}

/// How many cells a row has more than it should, or fewer, given that it may have borders.
int excess_of(const Row& row, const Rules& rules) {
  const int excess = static_cast<int>(row.cells.size()) - rules.width;
  if (excess <= 0 || !row.has_bars) return excess;
  const int borders =
      static_cast<int>(row.cells.front().empty()) + static_cast<int>(row.cells.back().empty());
  return std::max(0, excess - borders);
}

GridLine kind_of_decoration(std::string_view line, const Rules& rules) {
  for (const bool has_doubled_bars : {false, true}) {
    Row row = *split_row(line, {.has_doubled_bars = has_doubled_bars}, rules);
    const int excess = excess_of(row, rules);
    const auto is_one_blank = [](std::string_view field) {
      return field.size() == 1 && is_symbol(field);
    };
    const bool has_padded_cells =
        contains(line, " |") && std::ranges::all_of(split(line, "| "), is_one_blank);
    if (std::abs(excess) == 1 && has_padded_cells) return GridLine::damaged_row;
    if (excess != 0) continue;
    // Between bars, `---` is one field of a rule, and not three cells.
    const Words fields = split(line, "| ");
    if (row.has_bars && fields.size() > 1 && fields[0].size() > 1) continue;
    std::erase(row.cells, "");
    if (is_symbol(row.cells[0]) && row.cells == Words(row.cells.size(), row.cells[0]))
      return GridLine::row_or_rule;
  }
  return GridLine::rule;
}

GridLine kind_of_heading(std::string_view line, const Rules& rules) {
  const Words words = split(line, " \t:=-");
  if (words.size() == 2 && is_among(words[0], {"layer", "level", "z"}) && parse_count(words[1]))
    return GridLine::heading;
  Words labels = split(line, " \t|,;()[]");
  if (labels.size() == 1 && rules.width > 1) add_characters(std::exchange(labels, {})[0], labels);
  if (std::ssize(labels) != rules.width) return GridLine::other;
  if (count_up(labels, rules.width))
    return is_digit(labels[0][0]) ? GridLine::row_or_heading : GridLine::heading;
  // Columns that count backwards are not understood, and so spoil their drawing as a row does.
  return is_letter(labels[0][0]) && count_down(labels, rules.width) ? GridLine::row
                                                                    : GridLine::other;
}

GridLine kind_of_row(const Row& row, const Rules& rules) {
  if (!std::ranges::all_of(row.cells, is_cell)) return GridLine::other;
  const int excess = excess_of(row, rules);
  const auto is_mark = [](std::string_view cell) { return !is_whole_number(cell); };
  const bool has_marks =
      row.has_bars || are_symbols(row.cells) || std::ranges::any_of(row.cells, is_mark);
  if (excess == 0) return has_marks ? GridLine::row : GridLine::numbers;
  const bool is_whole_board = std::ssize(row.cells) == rules.cells();
  const bool is_damaged = std::abs(excess) == 1 && row.cells.size() > 1 && !is_whole_board;
  return has_marks && is_damaged ? GridLine::damaged_row : GridLine::other;
}

}  // namespace

std::vector<RowStyle> styles_of(std::string_view line) {
  std::vector<RowStyle> styles;
  for (const bool doubled : {false, true}) {
    if (doubled && !contains(line, "||")) break;
    for (const bool right : {false, true}) {
      for (const bool left : {false, true}) styles.push_back({left, right, doubled});
    }
  }
  return styles;
}

std::optional<Row> split_row(std::string_view line, RowStyle style, const Rules& rules) {
  const std::vector<Token> all = tokens_of(line);
  Tokens tokens = without_padding(all);
  const auto left = style.has_left_label ? take_left_label(tokens, rules) : "";
  const auto right = style.has_right_label ? take_right_label(tokens, rules) : left;
  if (!left || !right || (style.has_left_label && left != right)) return std::nullopt;
  Row row{*right, {}, has_kind(tokens, Kind::bar)};
  row.cells = cells_of(words_of(tokens, style, row.has_bars), rules);
  while (!row.has_bars && std::ssize(row.cells) > rules.width && row.cells.back().empty() &&
         !contains(line, '['))
    row.cells.pop_back();
  // In `| x     |`, only the spaces say which cell it is.
  if (tokens.size() == 3 && tokens[0].kind == Kind::bar && tokens[2].kind == Kind::bar &&
      row.cells.size() == 3 && rules.width > 1 && !is_centred(tokens[0], tokens[1], tokens[2]))
    row.cells = {row.cells[1]};
  return row;
}

GridLine kind_of(std::string_view line, const Rules& rules) {
  line = trim(line);
  if (line.empty() || contains(line, '/')) return GridLine::other;
  // Most lines of moves, and boards on one line, end here.
  const auto first_word = std::ranges::find_if(line, is_one_of(" \t")) - line.begin();
  if (first_word > std::max(3, rules.width + 1) &&
      has_only(line.substr(0, first_word), "0123456789xo."))
    return GridLine::other;
  if (has_only(line, "-_=+|:~*# ") && !has_only(line, "|: "))
    return kind_of_decoration(line, rules);

  if (const GridLine heading = kind_of_heading(line, rules); heading != GridLine::other)
    return heading;
  GridLine best = GridLine::other;
  for (const RowStyle style : styles_of(line)) {
    const auto row = split_row(line, style, rules);
    const GridLine kind = row ? kind_of_row(*row, rules) : GridLine::other;
    if (kind == GridLine::row) return kind;
    if (best == GridLine::other || kind == GridLine::damaged_row) best = kind;
  }
  return best;
}

bool count_up(const Words& labels, int period) {
  const auto counts_from = [&](int first, const auto& name) {
    return std::ranges::all_of(labels, [&, at = 0](std::string_view label) mutable {
      return label == name(first + at++ % period);
    });
  };
  const auto number = [](int at) { return std::to_string(at); };
  const auto two_digits = [](int at) { return fmt::format("{:02}", at); };
  const auto last_digit = [](int at) { return std::to_string(at % 10); };
  const auto letter = [](int at) { return std::string(1, static_cast<char>('a' + at)); };
  const auto as_in_go = [&](int at) { return letter(at < 'i' - 'a' ? at : at + 1); };
  const auto from_0_or_1 = [&](const auto& name) {
    return counts_from(0, name) || counts_from(1, name);
  };
  return !labels.empty() && std::ssize(labels) % period == 0 &&
         (from_0_or_1(number) || from_0_or_1(two_digits) || from_0_or_1(last_digit) ||
          counts_from(0, letter) || counts_from(0, as_in_go));
}

bool count_down(const Words& labels, int period) {
  return count_up(Words(labels.rbegin(), labels.rend()), period);
}

}  // namespace inarow
