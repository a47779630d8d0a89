#include <fmt/ranges.h>

#include "formats/grid.hpp"
#include "formats/input/position_file.hpp"

namespace inarow {
namespace {

using enum GridLine;

/// How long a pipe has to bring a line that may change what the last one means.
constexpr int kMilliseconds = 100;

std::string content_of(const Line& line) {
  // In a spreadsheet's cells, as they are pasted, the tabs at either end stand for gaps.
  if (contains(line.text, '\t') && matches(line.text, "(?i)^([xo]?\t){2,}[xo]?$"_re))
    return replace_all(line.text, "\t"_re, ",");
  return unwrapped(trim(without_comment(line.text)));
}

/// In lower case, and empty for no line or a blank one.
std::string text_of(const Line* line) {
  return line && !is_blank(*line) ? lowercase(content_of(*line)) : "";
}

std::string side_named(const Line* line) {
  const bool has_words = line && has_any_of(line->text, "mptMPT") && !is_comment(*line);
  const bool has_board = has_words && matches(line->text, R"(^\S*([xo.]/|\[|[xo.]{9}|\d{3}))"_re);
  return has_words && !has_board ? side_in_words(text_of(line)) : "";
}

bool is_position(std::string_view text, const Rules& rules) {
  // A row's number and its stones, as `2 112`, are no move and its score.
  const Words number = groups(text, R"(^(\d+)[\s;]+[012]{3,}$)"_re);
  const bool is_row = !number.empty() && parse_count(number[0]) <= rules.height * rules.depth;
  const bool is_empty =
      has_only(text, "-_ ") && std::ssize(text) - count_of(' ', text) == rules.cells();
  return is_empty || contains(text, '/') ||
         is_game(rules, is_row ? text : PositionRecord().take_label(text));
}

/// A whole board as we write it. With one row to a layer it has no `/`, and could pass for a row.
bool is_board_word(std::string_view text, const Rules& rules) {
  if (rules.height > 1) return false;
  const std::string_view word = PositionRecord().take_label(text);
  std::string letters(word);
  std::erase_if(letters, is_one_of("/|"));
  return std::ssize(letters) == rules.cells() && has_only(letters, "xo.") &&
         Notation::board_word(rules, letters) == word;
}

/// A row with a cell too few or too many.
bool is_nearly_a_row(std::string_view text, const Rules& rules) {
  if (has_any_of(text, "/456789")) return false;
  const bool is_run = has_only(text, "012") || has_only(text, "xo.");
  const Words cells = is_run ? Words() : cells_of(text, rules);
  const auto size = is_run ? std::ssize(text) : are_symbols(cells) ? std::ssize(cells) : 0;
  return size > 1 && std::abs(size - rules.width) <= 1 && size != rules.cells();
}

/// Whether a list goes on in the next line.
bool is_open(std::string_view text) {
  return matches(text, R"((^|\(|= )\[)"_re) && count_of('[', text) > count_of(']', text);
}

struct ListReader {
  enum class Last { paragraph, open_paragraph, line };

  Source& source;
  const Rules& rules = source.notation.rules;
  Last last = Last::paragraph;
  std::string side_above{};
  std::size_t late_side_line = 0;  ///< The line under a position, if a pipe had not brought it.
  bool has_drawings = false, has_states = false;

  bool operator()() {
    const Line* const line = source.counts_blank_lines ? source.peek() : source.skip_to_content();
    if (line) read_from(*line);
    return line != nullptr;
  }

  void read_from(const Line& line) {
    if (is_comment(line)) {
      source.take();
      return;
    }
    if (source.is_openspiel && is_blank(line)) return read_blank_state();
    if (!side_named(&line).empty()) return read_side_above();
    if (!source.choice.rules && !source.is_settled) guess_game(text_of(&line));
    if (source.choice.format != InputFormat::fhourstones && begins_drawing(rules))
      return read_drawings();
    return source.is_openspiel && is_action(&line) ? read_actions() : read_line();
  }

  void guess_game(const std::string& first) {
    constexpr Rules small = Rules::tictactoe(), wide = Rules::connect4();
    const std::string top = kind_of(first, small) == rule ? text_of(source.peek(1)) : first;
    const bool is_flat = cells_of(top, small).size() == 9 && !contains(top, '|');
    const bool is_wide = !is_flat && kind_of(top, small) == other && kind_of(top, wide) != other;
    if (is_wide && (contains(top, "[[") || begins_drawing(wide))) source.imply_game(wide);
  }

  void read_line() {
    const Line line = source.take();
    std::string whole = content_of(line);
    while (is_open(whole) && whole.size() < LineReader::kMaxLength && source.peek() &&
           (is_blank(*source.peek()) || has_any_of(source.peek()->text, "[]") ||
            are_symbols(cells_of(text_of(source.peek()), rules))))
      whole += '\n' + content_of(source.take());
    const std::string lower = lowercase(whole);
    if (!source.is_settled) source.imply_game_of(PositionRecord().take_label(lower));
    // A title leaves a side beside it to the next position.
    const bool is_title = matches(lower, R"(^(?![xob]++[^a-z])[a-z]{3})"_re) &&
                          !are_symbols(cells_of(lower, rules)) && !is_position(lower, rules);
    const std::string side = is_title ? "" : take_side();
    const auto read = [&](PositionRecord& record) {
      const auto position = source.is_openspiel ? trim(whole, "; '") : record.take_label(whole);
      if (position == whole && has_stray_numbers(whole))
        refuse("the last numbers may be moves or not: join them to the moves, or add a header");
      read_position(record, position, side, whole);
    };
    source.add(line, read, LineReader::kMaxLength);
    last = Last::line;
    has_drawings = false;
    // Under a header, `4453,5` would be a position and its score.
    const auto header = source.records.back().board ? std::nullopt : header_in(lower, source);
    if (header && contains(",;\t", header->delimiter))
      source.fail(line, "a table's header below other positions; the earlier answers are suspect");
  }

  /// Moves may be written in groups, but not in groups of different sizes.
  bool has_stray_numbers(std::string_view text) const {
    const bool is_digits = source.notation.last_number() <= 9;
    if (!has_any_of(text, " \t,;") || !has_only(text, "0123456789 \t,;")) return false;
    std::vector<std::size_t> sizes;
    for (const std::string_view group : split(text, is_digits ? " \t,;" : " \t;"))
      sizes.push_back(is_digits ? group.size() : split(group, ",").size());
    return sizes.size() > 2 &&
           (sizes.back() > sizes[0] || !std::equal(&sizes[1], &sizes.back(), &sizes[0]));
  }

  /// A line that is a legal game begins a drawing only if the lines under it say so.
  bool begins_drawing(const Rules& game) {
    if (is_board_word(text_of(source.peek()), game)) return false;
    int lines = 0, rows = 0, no_games = 0;
    bool has_heading = false;
    for (int ahead = 0; ahead <= game.height + 1; ++ahead) {
      const Line* const line = source.peek(ahead, kMilliseconds);
      if (line && has_heading && is_blank(*line)) continue;
      const std::string text = text_of(line);
      const GridLine kind = kind_of(text, game);
      if (has_heading && line && (kind == row || !is_position(text, game))) return true;
      if ((kind == other && !is_nearly_a_row(text, game)) || is_open(text)) break;
      if (has_drawings && kind > row) return true;
      has_heading = kind == heading && contains(text, ' ');
      ++lines;
      rows += kind != other;
      no_games += !is_position(text, game);
      const bool is_sure = contains(text, '|') || lines > std::min(2, game.height) ||
                           !std::ranges::all_of(cells_of(text, game), is_whole_number);
      if (rows > 0 && no_games > (is_sure ? 0 : 1)) return true;
    }
    return lines >= std::max(3, game.height) && rows + 1 >= lines && game.width > 3;
  }

  /// Boards may follow each other with no line between. After a whole one, a pipe is not awaited.
  Words take_rows(std::deque<Line>& lines, std::size_t height) {
    Words texts, rows;
    for (bool is_in_doubt = false; lines.size() < 1000;) {
      const bool is_whole = rows.size() % height == 0 && (!rows.empty() || has_drawings);
      const int patience = !is_whole ? LineReader::kForever : is_in_doubt ? kMilliseconds : 0;
      const Line* const line = source.peek(0, patience);
      if (!line || is_comment(*line) || (is_whole && lines.size() > 75 + 4 * height)) break;
      if (is_blank(*line) && (is_whole || rows.size() % rules.height != 0)) break;
      const std::string text = text_of(line);
      const GridLine kind = kind_of(text, rules);
      // Where a line was in doubt, a board may only seem whole.
      const bool is_short_row =
          is_in_doubt && !contains(text, '/') && side_named(line).empty() &&
          (is_nearly_a_row(text, rules) || contains(text, ' ') || !is_position(text, rules));
      const bool is_apart = is_whole ? !is_short_row : rows.empty() && is_position(text, rules);
      if (kind == other && is_apart && !is_blank(*line) && !lines.empty()) break;
      const bool is_unlike = !rows.empty() && contains(text, '|') != contains(rows.back(), '|');
      if (is_whole && kind == row && is_unlike) break;
      if (const Line taken = source.take(); !is_blank(taken))
        texts.push_back(lines.emplace_back(Line{text, taken.number, taken.is_cut}).text);
      is_in_doubt |= kind >= row_or_rule || has_only(text, "| ");
      rows = rows_among(texts, rules);
    }
    return rows;
  }

  void read_drawings() {
    const std::size_t height = rules.cells() / rules.width;
    std::deque<Line> lines;
    const Words rows = take_rows(lines, height);
    const std::string side = take_side();
    const std::size_t each = rows.size() % height == 0 && !rows.empty() ? height : rows.size();
    for (std::size_t first = 0; first < rows.size() || !has_drawings; first += each) {
      const Words board(rows.begin() + first, rows.begin() + first + each);
      const auto is_top = [&](auto& at) {
        return !each || trim(at.text).data() == board[0].data();
      };
      source.add(*std::ranges::find_if(lines, is_top), [&](PositionRecord& record) {
        if (!side.empty() && rows.size() > each) refuse("several boards have one side to move");
        read_position(record, Notation::board_word(rules, read_rows(board, rules)), side,
                      fmt::format("{}", fmt::join(board, " ")));
      });
      has_drawings = true;
    }
    last = Last::open_paragraph;
  }

  /// A line about the side that is not understood matters only if the counts do not tell it.
  void read_position(PositionRecord& record, std::string_view text, std::string_view side,
                     std::string_view cells) const {
    const auto named =
        side.empty() ? std::nullopt : unless_refused([&] { return parse_side(side, cells); });
    if (record.read(source.notation, text, named).stones() % 2 == 0 && !named && !side.empty())
      refuse("'{}' beside it may say who is to move; write that as: O to move", printable(side));
  }

  void read_side_above() {
    const Line line = source.take();
    if (line.number == late_side_line)
      source.fail(line, "a side to move came after its position was answered; send it first");
    if (!side_above.empty() || !source.skip_to_content())
      source.fail(line, "a side to move has no position beside it");
    side_above = side_named(&line);
  }

  /// The one above a position, or else under it. One that ends in a colon, or stands after a gap
  /// and right above a line, belongs to what follows. A pipe is not waited for.
  std::string take_side() {
    if (!side_above.empty()) return std::exchange(side_above, {});
    late_side_line = source.peek(0, 0) ? 0 : source.reader.lines() + 1;
    int gap = 0;
    while (gap < 3 && source.peek(gap, 0) && !is_content(source.lines[gap])) ++gap;
    std::string side = side_named(source.peek(gap, 0));
    const auto has_text = [&](int under) { return !text_of(source.peek(gap + under, 0)).empty(); };
    if (side.empty() || (gap > 0 && has_text(1))) return {};
    if (text_of(&source.lines[gap]).ends_with(':') && (has_text(1) || has_text(2))) return {};
    for (; gap >= 0; --gap) source.take();
    return side;
  }

  bool is_action(const Line* line) const {
    return line && parse_count(trim(line->text)).value_or(Rules::kMaxCells) < count_actions(rules);
  }

  /// OpenSpiel serialises a state as one action to a line, and a blank line ends it. Without that,
  /// each line may as well be a game.
  void read_actions() {
    std::string actions;
    int count = 0;
    while (count <= rules.cells() && is_action(source.peek(count)))
      actions += source.lines[count++].text + ' ';
    const Line* const after = source.peek(count);
    const bool is_one = last != Last::line && (count == 1 || is_game(rules, actions));
    if (is_one && count > 1 && !after && !has_states)
      source.fail(source.lines[0],
                  "these lines may be one state or a game each: end a state with a blank line, or "
                  "give --format lines --zero-based");
    if (!is_one || !(after ? is_blank(*after) : has_states)) {
      for (; count > 0; --count) read_line();
      return;
    }
    source.add(source.lines[0], [&](auto& record) { record.read(source.notation, actions); });
    for (; count > 0; --count) source.take();
    has_states = true;
    last = Last::open_paragraph;
  }

  /// A blank line is the empty board, unless it ends a state or a drawing, or is before a state.
  void read_blank_state() {
    const Line blank = source.take();
    const bool is_gap = last == Last::line && is_action(source.peek(0, kMilliseconds)) &&
                        is_action(source.peek(1, kMilliseconds));
    if (last == Last::open_paragraph || is_gap) {
      last = Last::paragraph;
      return;
    }
    source.add(blank, [&](PositionRecord& record) { record.read(source.notation, ""); });
    if (last == Last::paragraph) last = Last::open_paragraph;
  }
};

}  // namespace

Reader read_list(Source& source) { return ListReader{source}; }

}  // namespace inarow
