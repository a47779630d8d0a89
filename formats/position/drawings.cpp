#include "formats/position/drawings.hpp"

namespace inarow {
namespace {

using Lines = std::span<const DrawnLine>;
using Rows = std::vector<const DrawnLine*>;

bool is_filled(const DrawnLine* line) { return !has_only(line->text, "| \t"); }

/// The rows between each two rules. Of the lines in doubt, those with these texts are rows.
std::vector<Rows> bands_of(Lines lines, const Words& doubtful_rows) {
  std::vector<Rows> bands(1);
  for (const DrawnLine& line : lines) {
    if (is_row(line.kind) || is_among(line.text, doubtful_rows)) {
      bands.back().push_back(&line);
    } else if (line.kind == GridLine::rule || line.kind == GridLine::row_or_rule) {
      bands.emplace_back();
    }
  }
  std::erase(bands, Rows());
  return bands;
}

/// Between rules, a row may have an empty one above and below it, only to give it room.
bool may_be_one_row(const Rows& band) {
  return band.size() <= 3 && std::ranges::count_if(band, is_filled) <= 1;
}

bool has_even_bars(const Rows& band) {
  const auto bars_in = [](const DrawnLine* line) { return count_of('|', line->text); };
  return std::ranges::count(band, bars_in(band[0]), bars_in) == std::ssize(band);
}

bool may_have_spacers(const std::vector<Rows>& bands) {
  return !bands.empty() && bands[0].size() > 1 && std::ranges::all_of(bands, may_be_one_row);
}

/// A table of Markdown needs a header, which may be left empty.
bool may_have_empty_header(const std::vector<Rows>& bands) {
  return bands.size() == 2 && bands[0].size() == 1 && !is_filled(bands[0][0]) &&
         bands[1].size() > 1;
}

/// The ways to find a drawing's rows in its bands, the plainest first.
std::vector<Rows> choices_of_rows(const std::vector<Rows>& bands) {
  std::vector<Rows> choices(1);
  for (const Rows& band : bands) choices[0].insert(choices[0].end(), band.begin(), band.end());
  if (may_have_empty_header(bands)) choices.push_back(bands[1]);
  if (bands.size() > 1 && may_have_spacers(bands) && std::ranges::all_of(bands, has_even_bars)) {
    Rows one_of_each;
    for (const Rows& band : bands) one_of_each.push_back(std::ranges::max(band, {}, is_filled));
    // Three bands of three lines are not three boards.
    if (bands.size() > 2) choices.clear();
    choices.insert(choices.begin(), one_of_each);
  }
  return choices;
}

/// Takes off the gaps that borders leave. Where the outer columns are empty, they could as well be
/// the borders of a narrower board, unless `has_last_column` says that they are not.
Words cells_within_borders(const std::vector<Row>& rows, const Rules& rules, bool has_last_column) {
  const auto all = [&](const auto& test) { return std::ranges::all_of(rows, test); };
  const auto all_have = [&](int extra) {
    return all([&](const Row& row) { return std::ssize(row.cells) == rules.width + extra; });
  };
  bool left = all([](const Row& row) { return row.has_bars && row.cells.front().empty(); });
  bool right = all([](const Row& row) { return row.has_bars && row.cells.back().empty(); });
  if (all_have(0) && (!left || !right || has_last_column)) left = right = false;
  if (all_have(1) && left && has_last_column && !rows[0].label.empty()) right = false;

  Words cells;
  for (const Row& row : rows) {
    const auto size = std::ssize(row.cells) - static_cast<int>(left) - static_cast<int>(right);
    if (size != rules.width)
      refuse("row {} has {} cells, not {}", &row - rows.data() + 1, size, rules.width);
    cells.insert(cells.end(), row.cells.begin() + (left ? 1 : 0),
                 row.cells.end() - (right ? 1 : 0));
  }
  return cells;
}

/// Nothing unless all the lines have the style's labels, and those count the rows.
std::optional<std::vector<Row>> rows_in_style(const Rows& lines, RowStyle style,
                                              const Rules& rules) {
  std::vector<Row> rows;
  Words labels;
  for (const DrawnLine* const line : lines) {
    auto row = split_row(line->text, style, rules);
    if (!row) return std::nullopt;
    labels.push_back(rows.emplace_back(std::move(*row)).label);
  }
  const auto count_rows = [&](int period) {
    return count_up(labels, period) || count_down(labels, period);
  };
  const bool has_labels = style.has_left_label || style.has_right_label;
  if (has_labels && !count_rows(rules.height) && !count_rows(rows_in_a_board(rules)))
    return std::nullopt;
  return rows;
}

/// The styles that make a board must agree. If none does, the error is that of the fullest.
std::string letters_in(const Rows& lines, const Rules& rules, bool has_heading) {
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(lines, test, &DrawnLine::text);
  };
  const bool has_last_column =
      has_heading || rules.width <= 3 || any([](auto text) { return text.ends_with(' '); });
  // Beside letters, numbers that count the rows are labels even if the board is whole with them.
  const bool are_labels_sure =
      rules.height > 2 && any([](auto text) { return has_any_of(text, "xo"); });
  const auto doubled =
      std::ranges::find_if(lines, [](auto* line) { return contains(line->text, "||"); });

  std::optional<std::string> letters;
  std::optional<InputError> error;
  for (const RowStyle style : styles_of(doubled == lines.end() ? "" : (*doubled)->text)) {
    if (!style.has_left_label && (are_labels_sure || style.has_right_label) &&
        rows_in_style(lines, {true, false, style.has_doubled_bars}, rules))
      continue;
    const auto rows = rows_in_style(lines, style, rules);
    if (!rows) continue;
    std::string found;
    try {
      found = letters_of(cells_within_borders(*rows, rules, has_last_column), rules, true);
    } catch (const InputError& cause) {
      error = cause;
      continue;
    }
    if (letters && letters != found)
      refuse("a column may be labels or stones: leave labels out, or write . for a blank");
    letters = found;
  }
  if (!letters) throw InputError(*error);
  return *letters;
}

std::vector<DrawnBoard> boards_in(const Rows& rows, Lines lines, const Rules& rules) {
  const std::size_t height = rows_in_a_board(rules);
  if (rows.empty() || rows.size() % height != 0)
    refuse("the drawing has {}, and the game has {}", counted(rows.size(), "row"), height);
  const bool has_heading = std::ranges::any_of(lines, [&](const DrawnLine& line) {
    return may_be_heading(line.kind) && !is_among(&line, rows);
  });
  std::vector<DrawnBoard> boards;
  for (auto first = rows.begin(); first != rows.end(); first += static_cast<int>(height)) {
    boards.push_back({letters_in(Rows(first, first + static_cast<int>(height)), rules, has_heading),
                      static_cast<std::size_t>(*first - lines.data())});
  }
  return boards;
}

Words texts_in_doubt(Lines lines) {
  Words texts;
  for (const DrawnLine& line : lines) {
    if (is_in_doubt(line.kind) && !is_among(line.text, texts)) texts.push_back(line.text);
  }
  return texts;
}

/// A line such as `---` is a rule only if every row has one, or if it is a border. Otherwise it is
/// a row too many.
bool has_stray_rule(const std::vector<Rows>& bands, Lines lines, const Rules& rules) {
  const auto is_stray = [&](const Rows& band) {
    const DrawnLine& next = *(band.back() + 1);
    return next.kind == GridLine::row_or_rule && !contains(next.text, '|') &&
           band.size() % rules.height != 0;
  };
  const auto rows = std::ranges::count_if(lines, is_row, &DrawnLine::kind);
  return bands.size() > 1 && std::ssize(bands) < std::min<std::ptrdiff_t>(rows, rules.height) &&
         std::any_of(bands.begin(), bands.end() - 1, is_stray);
}

/// A line in doubt that is right above a rule is no rule itself.
bool has_doubled_rule(Lines lines, const Words& doubtful_rows) {
  return std::ranges::adjacent_find(lines, [&](const DrawnLine& line, const DrawnLine& next) {
           return line.kind == GridLine::row_or_rule && next.kind == GridLine::rule &&
                  !is_among(line.text, doubtful_rows);
         }) != lines.end();
}

void check_order_of_layers(Lines lines, const Rules& rules) {
  Words numbers;
  for (const DrawnLine& line : lines) {
    const Words words = split(line.text, " \t:=-");
    if (line.kind == GridLine::heading && words.size() == 2 && parse_count(words[1]))
      numbers.push_back(words[1]);
  }
  if (numbers.size() > 1 && count_down(numbers, rules.depth) && !count_up(numbers, rules.depth))
    refuse("the layers count down; write the first one first");
}

}  // namespace

std::vector<DrawnBoard> read_drawings(Lines lines, const Rules& rules) {
  constexpr std::size_t kMostDoubts = 4;
  check_order_of_layers(lines, rules);
  Words doubts = texts_in_doubt(lines);
  doubts.resize(std::min(doubts.size(), kMostDoubts));

  std::vector<DrawnBoard> agreed;
  std::optional<InputError> error;
  bool is_error_of_whole_boards = false;
  for (unsigned subset = 0; subset < 1U << doubts.size(); ++subset) {
    Words doubtful_rows;
    for (std::size_t at = 0; at < doubts.size(); ++at) {
      if ((subset >> at & 1) != 0) doubtful_rows.push_back(doubts[at]);
    }
    const std::vector<Rows> bands = bands_of(lines, doubtful_rows);
    const bool has_rules_in_doubt = doubtful_rows.size() < doubts.size();
    if (has_rules_in_doubt &&
        (has_stray_rule(bands, lines, rules) || has_doubled_rule(lines, doubtful_rows)))
      continue;
    for (const Rows& rows : choices_of_rows(bands)) {
      std::vector<DrawnBoard> boards;
      try {
        boards = boards_in(rows, lines, rules);
      } catch (const InputError& cause) {
        const bool is_whole = !rows.empty() && rows.size() % rows_in_a_board(rules) == 0;
        if (!error || (is_whole && !is_error_of_whole_boards)) error = cause;
        is_error_of_whole_boards |= is_whole;
        continue;
      }
      if (!agreed.empty() &&
          !std::ranges::equal(agreed, boards, {}, &DrawnBoard::letters, &DrawnBoard::letters))
        refuse(
            "some lines may be rows or decoration: put a blank line after each board, or write . "
            "for a blank");
      agreed = std::move(boards);
    }
  }
  if (agreed.empty()) throw InputError(*error);
  return agreed;
}

bool is_whole_drawing(Lines lines, const Rules& rules) {
  const int height = rows_in_a_board(rules);
  if (std::ranges::count_if(lines, is_row, &DrawnLine::kind) != height) return false;
  const std::vector<Rows> bands = bands_of(lines, {});
  if (may_have_spacers(bands) || may_have_empty_header(bands)) return false;
  const Words doubts = texts_in_doubt(lines);
  if (doubts.empty()) return true;
  // If the lines in doubt are rows, the last rows belong to the next board.
  Rows rows = choices_of_rows(bands_of(lines, doubts))[0];
  rows.resize(std::min<std::size_t>(rows.size(), height));
  return !unless_refused([&] { return boards_in(rows, lines, rules); });
}

}  // namespace inarow
