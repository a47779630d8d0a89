#include "formats/input/drawing_record.hpp"

#include "formats/input/drawing_scan.hpp"
#include "formats/input/line_record.hpp"
#include "formats/position/forms.hpp"

namespace inarow {
namespace {

bool is_all_digits(std::string_view text) { return has_only(text, "0123456789 \t,"); }

std::string_view leading_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t,;"));
}

/// What the first line alone shows.
struct FirstLine {
  std::string_view text;
  GridLine kind;
  bool is_position;  ///< It is a legal one, as `1 2 3` is.
};

/// A quick look that spares most lines of moves a closer one: their first word is no label.
bool begins_as_moves(std::string_view text, const Rules& rules) {
  const std::string_view word = leading_word(text);
  return is_cell_name(word) ||
         (parse_count(word) > rows_in_a_board(rules) && word[0] > '2' && !contains(text, '|'));
}

/// In a pipe, that means waiting for them, and the writer may be waiting for this line's answer.
bool is_worth_looking_under(const FirstLine& first, const Source& source, const Rules& rules,
                            bool is_expected) {
  const bool has_spaces = contains(first.text, ' ');
  if (!first.is_position) {
    const bool has_moves = is_all_digits(first.text) || is_cell_name(leading_word(first.text));
    const bool may_be_bad_moves =
        has_moves && first.kind != GridLine::row && !may_be_heading(first.kind);
    return source.is_all_there() || !may_be_bad_moves;
  }
  // With one row to a layer, a board on one line could pass for a row.
  if (rules.height == 1 && !has_spaces) return false;
  if (first.kind == GridLine::numbers) return is_expected && source.is_all_there();
  const bool is_likely = first.kind == GridLine::row || (may_be_heading(first.kind) && has_spaces);
  return source.is_all_there() || (is_expected && is_likely);
}

/// Whether lines that are each a legal position could also be the rows of one board.
bool could_be_a_board(const DrawingScan& scan, int height) {
  const auto whole_rows = std::ranges::count(scan.lines(), GridLine::row, &DrawnLine::kind);
  return height > 2 && scan.sure_rows() >= height && whole_rows + 1 >= height;
}

/// For lines of which some are no position. Too few rows are still a drawing, to be refused as one.
bool is_a_drawing(const FirstLine& first, const DrawingScan& scan, int height) {
  const auto may_be_whole_row = [](const DrawnLine& line) {
    return line.kind == GridLine::row || is_in_doubt(line.kind);
  };
  if (std::ranges::none_of(scan.lines(), may_be_whole_row)) return false;
  const bool is_little_to_go_by =
      scan.sure_rows() == 0 || (first.is_position && is_row(first.kind));
  if (is_little_to_go_by) return scan.possible_rows() >= height;
  return scan.lines().size() > 1 || (first.kind == GridLine::row && !is_all_digits(first.text));
}

/// Rows right under a drawing, in its style and too few for another board, are rows too many.
std::optional<DrawingScan> extra_rows_under(const DrawingScan& scan, Source& source) {
  const SourceLine* const next = source.peek_past_position(scan.end());
  if (next == nullptr || kind_of(next->lower, source.rules()) == GridLine::other)
    return std::nullopt;
  DrawingScan more(source, scan.end(), source.rules());
  if (more.possible_rows() >= rows_in_a_board(source.rules())) return std::nullopt;
  const bool has_bars = contains(scan.lines().back().text, '|');
  for (std::size_t at = 0; at < more.lines().size() && more.places()[at] == scan.end() + at; ++at) {
    const auto& [text, kind] = more.lines()[at];
    if (kind == GridLine::row && contains(text, '|') == has_bars && !is_legal_line(source, text))
      return more;
  }
  return std::nullopt;
}

GridLine kind_at(Source& source, std::size_t ahead) {
  const SourceLine* const line = source.peek(ahead);
  const bool is_content = line != nullptr && line->kind == SourceLine::Kind::content;
  return is_content ? kind_of(line->lower, source.rules()) : GridLine::other;
}

/// For the line right under a drawing. One that is in doubt may be the first row of the next board.
bool is_footer(Source& source) {
  const GridLine kind = kind_at(source, 0);
  if (kind == GridLine::rule || kind == GridLine::heading) return true;
  if (kind == GridLine::row_or_heading && source.rules().width > 3) return true;
  if (kind == GridLine::row_or_rule && source.rules().height == 1) return false;
  return is_in_doubt(kind) && kind_at(source, 1) == GridLine::other;
}

/// The labels may stand apart, after a blank line, if no other drawing is under them.
bool is_blank_and_labels(Source& source) {
  if (source.peek() == nullptr || source.peek()->kind != SourceLine::Kind::blank) return false;
  return may_be_heading(kind_at(source, 1)) && contains(source.peek(1)->trimmed(), ' ') &&
         kind_at(source, 2) == GridLine::other && kind_at(source, 3) == GridLine::other;
}

}  // namespace

Fit drawing_begins_at(Source& source, std::size_t line, const Rules& rules, bool is_expected) {
  const std::string_view text = source.peek(line)->trimmed();
  if (!is_expected && begins_as_moves(text, rules)) return Fit::no;
  const GridLine kind = kind_of(text, rules);
  if (kind == GridLine::other) return Fit::no;
  const FirstLine first{text, kind, is_legal_line(source, text)};
  if (!is_worth_looking_under(first, source, rules, is_expected)) return Fit::no;

  const int height = rows_in_a_board(rules);
  const bool is_only_row = height == 1 && kind == GridLine::row && contains(text, ' ');
  if (is_only_row && !(first.is_position && is_all_digits(text))) return Fit::yes;

  const DrawingScan scan(source, line, rules);
  const auto may_be_moves = [&](const DrawnLine& each) {
    return each.kind == GridLine::numbers || is_legal_line(source, each.text);
  };
  if (std::ranges::all_of(scan.lines(), may_be_moves))
    return could_be_a_board(scan, height) ? Fit::perhaps : Fit::no;
  return is_a_drawing(first, scan, height) ? Fit::yes : Fit::no;
}

Drawing take_drawing(Source& source) {
  std::vector<DrawingScan> scans{DrawingScan(source, 0, source.rules())};
  if (auto extra = extra_rows_under(scans[0], source)) scans.push_back(std::move(*extra));
  Drawing drawing;
  for (const DrawingScan& scan : scans) {
    for (std::size_t at = 0; at < scan.lines().size(); ++at) {
      const SourceLine& line = *source.peek(scan.places()[at]);
      drawing.lines.push_back(line);
      drawing.drawn.push_back(
          {drawing.texts.emplace_back(scan.lines()[at].text), scan.lines()[at].kind});
    }
  }
  for (std::size_t taken = 0; taken < scans.back().end(); ++taken) source.take();
  return drawing;
}

void skip_footer(Source& source) {
  while (is_footer(source)) source.take();
  if (!is_blank_and_labels(source)) return;
  source.take();
  source.take();
}

}  // namespace inarow
