#include "formats/input/drawing_scan.hpp"

#include "formats/input/line_record.hpp"

namespace inarow {

DrawingScan::DrawingScan(Source& source, std::size_t first, const Rules& rules)
    : source_(source), rules_(rules), end_(first) {
  for (std::size_t at = first; !is_complete() && source.peek(at) != nullptr; ++at) {
    const SourceLine& line = *source.peek(at);
    const bool is_blank = line.kind == SourceLine::Kind::blank && !is_row_of_gaps(line);
    if (is_blank ? !goes_on_after_blank(at) : !add(at)) break;
  }
}

bool DrawingScan::is_complete() const {
  // Boards in doubt, with nothing between them, are taken a few dozen at a time.
  constexpr std::size_t kEnoughLines = 200;
  constexpr std::size_t kMostLines = 1000;
  if (lines_.size() >= kEnoughLines && possible_rows() % height_ == 0) return true;
  return lines_.size() >= kMostLines || (sure_rows_ == height_ && is_whole_drawing(lines_, rules_));
}

/// Among a spreadsheet's rows of stones and gaps, one may be gaps alone.
bool DrawingScan::is_row_of_gaps(const SourceLine& line) const {
  return sure_rows_ > 0 && contains(lines_.back().text, ',') &&
         count_of(',', line.text) + count_of('\t', line.text) == rules_.width - 1;
}

/// A blank line may come under the labels, between layers, or after every line.
bool DrawingScan::goes_on_after_blank(std::size_t at) {
  constexpr std::size_t kMostBlankLines = 3;
  if (lines_.empty() || at - end_ >= kMostBlankLines || sure_rows_ >= height_) return false;
  if (sure_rows_ == 0 && may_be_heading(lines_.back().kind)) return true;
  if (sure_rows_ > 0 && sure_rows_ % rules_.height == 0) return true;
  const int up_to_first_row = may_be_heading(lines_[0].kind) ? 2 : 1;
  is_spaced_ |= possible_rows() <= up_to_first_row && !has_close_rows_;
  return is_spaced_;
}

bool DrawingScan::belongs(const SourceLine& line, GridLine kind) const {
  if (kind == GridLine::numbers) {
    // Under rows of 0, 1 and 2, other numbers are moves.
    const auto allows_numbers = [](const DrawnLine& each) {
      return each.kind == GridLine::numbers || !has_only(each.text, "012 ,");
    };
    return lines_.empty() || std::ranges::any_of(lines_, allows_numbers);
  }
  if (kind != GridLine::other) return true;
  // A row with a strange symbol is refused with the rest, and not by itself.
  if (sure_rows_ % height_ == 0 || is_legal_line(source_, line.lower)) return false;
  return contains(line.lower, '|') || line.trimmed().size() == trim(lines_.back().text).size();
}

bool DrawingScan::add(std::size_t at) {
  static const std::string gaps(Rules::kMaxWidth, ',');
  const SourceLine& line = *source_.peek(at);
  if (line.kind == SourceLine::Kind::comment || line.is_cut) return false;
  DrawnLine drawn{line.lower, kind_of(line.lower, rules_)};
  if (line.kind == SourceLine::Kind::blank)
    drawn = {std::string_view(gaps).substr(0, rules_.width - 1), GridLine::row};
  if (!belongs(line, drawn.kind)) return false;
  if (drawn.kind == GridLine::other) drawn.kind = GridLine::damaged_row;
  // Markdown's rule under a header has a field for the rows' labels too.
  const bool is_under_header = lines_.size() == 1 && may_be_heading(lines_[0].kind);
  if (drawn.kind == GridLine::damaged_row && is_under_header && has_only(drawn.text, "-| "))
    drawn.kind = GridLine::rule;

  const bool is_close = !lines_.empty() && at == end_ && !may_be_heading(lines_.back().kind) &&
                        !may_be_heading(drawn.kind);
  if (is_close && is_spaced_) {
    // The blank line has ended a drawing, and the line after it began the next.
    drop_last();
    return false;
  }
  has_close_rows_ |= is_close;
  lines_.push_back(drawn);
  places_.push_back(at);
  count(drawn.kind, 1);
  end_ = at + 1;
  return true;
}

void DrawingScan::drop_last() {
  count(lines_.back().kind, -1);
  lines_.pop_back();
  places_.pop_back();
  end_ = places_.back() + 1;
}

void DrawingScan::count(GridLine kind, int change) {
  sure_rows_ += is_row(kind) ? change : 0;
  doubts_ += is_in_doubt(kind) ? change : 0;
}

}  // namespace inarow
