#include "formats/input/drawing_record.hpp"

#include "formats/input/line_record.hpp"
#include "formats/position/forms.hpp"

namespace inarow {
namespace {

using LineKind = SourceLine::Kind;

bool is_heading(GridLine kind) {
  return kind == GridLine::heading || kind == GridLine::row_or_heading;
}

/// Looks ahead for the lines of a drawing, and takes none.
class DrawingScan {
 public:
  DrawingScan(Source& source, std::size_t first, const Rules& rules)
      : source_(source), rules_(rules), end_(first) {
    for (std::size_t at = first; !is_complete() && source.peek(at) != nullptr; ++at) {
      if (source.peek(at)->kind == LineKind::blank && !is_row_of_gaps(*source.peek(at))) {
        if (!goes_on_after_blank(at)) break;
      } else if (!add(at)) {
        break;
      }
    }
  }

  const std::vector<DrawnLine>& lines() const { return lines_; }
  const std::vector<std::size_t>& places() const { return places_; }
  std::size_t end() const { return end_; }
  int rows() const { return rows_; }  ///< Those that are not in doubt.
  int doubts() const { return doubts_; }

 private:
  static constexpr int kMostBlankLines = 3;
  static constexpr std::size_t kEnoughLines = 200;
  static constexpr std::size_t kMostLines = 1000;

  int height() const { return rules_.height * rules_.depth; }

  bool is_complete() const {
    if (lines_.size() >= kEnoughLines && (rows_ + doubts_) % height() == 0) return true;
    return lines_.size() >= kMostLines || (rows_ == height() && is_whole_drawing(lines_, rules_));
  }

  /// Among a spreadsheet's rows of stones and gaps, one may be gaps alone.
  bool is_row_of_gaps(const SourceLine& line) const {
    return rows_ > 0 && contains(lines_.back().text, ',') &&
           count_of(',', line.text) + count_of('\t', line.text) == rules_.width - 1;
  }

  /// A blank line may come under the labels, between layers, or after every line.
  bool goes_on_after_blank(std::size_t at) {
    if (at - end_ >= kMostBlankLines) return false;
    const bool is_between_layers = rows_ < height() && rows_ > 0 && rows_ % rules_.height == 0;
    if (is_between_layers || (rows_ == 0 && !lines_.empty() && is_heading(lines_.back().kind)))
      return true;
    is_spaced_ =
        is_spaced_ || (rows_ + doubts_ <= (is_heading(lines_[0].kind) ? 2 : 1) && !has_close_rows_);
    return is_spaced_ && rows_ < height();
  }

  bool belongs(const SourceLine& line, GridLine kind) const {
    if (kind == GridLine::numbers) {
      const auto has_marks = [](const DrawnLine& each) {
        return each.kind == GridLine::numbers || !has_only(each.text, "012 ,");
      };
      return lines_.empty() || std::ranges::any_of(lines_, has_marks);
    }
    if (kind != GridLine::other) return true;
    // A row with a strange symbol is refused with the rest, and not by itself.
    const bool is_unfinished = rows_ > 0 && rows_ % height() != 0;
    return is_unfinished && !is_legal_line(source_, line.lower) &&
           (contains(line.lower, '|') || line.trimmed().size() == trim(lines_.back().text).size());
  }

  bool add(std::size_t at) {
    const SourceLine& line = *source_.peek(at);
    if (line.kind == LineKind::comment || line.is_cut) return false;
    const bool is_blank = line.kind == LineKind::blank;
    const std::string_view text =
        is_blank ? std::string_view(kGaps).substr(0, rules_.width - 1) : line.lower;
    GridLine kind = is_blank ? GridLine::row : kind_of(text, rules_);
    if (!belongs(line, kind)) return false;
    if (kind == GridLine::other) kind = GridLine::damaged_row;

    const bool is_close =
        !lines_.empty() && at == end_ && !is_heading(lines_.back().kind) && !is_heading(kind);
    if (is_close && is_spaced_) {
      // The blank line has ended a drawing, and the line after it began the next.
      drop_last();
      return false;
    }
    has_close_rows_ |= is_close;
    lines_.push_back({text, kind});
    places_.push_back(at);
    count(kind, 1);
    end_ = at + 1;
    return true;
  }

  void drop_last() {
    count(lines_.back().kind, -1);
    lines_.pop_back();
    places_.pop_back();
    end_ = places_.back() + 1;
  }

  void count(GridLine kind, int change) {
    rows_ += is_row(kind) ? change : 0;
    doubts_ += is_in_doubt(kind) ? change : 0;
  }

  static constexpr std::string_view kGaps = ",,,,,,,,,,,,,,,,,,,,,,,,,,";

  Source& source_;
  const Rules& rules_;
  std::vector<DrawnLine> lines_;
  std::vector<std::size_t> places_;
  std::size_t end_;
  int rows_ = 0;
  int doubts_ = 0;
  bool is_spaced_ = false;
  bool has_close_rows_ = false;
};

/// A quick look that spares most lines of moves a closer one: their first word is no label.
bool begins_as_moves(std::string_view text, const Rules& rules) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;"));
  return is_cell_name(word) ||
         (parse_count(word) > rules.height * rules.depth && word[0] > '2' && !contains(text, '|'));
}

/// Whether a line that is a legal position is worth a look at the lines under it.
bool may_begin_drawing(Source& source, std::string_view text, GridLine kind, bool is_expected) {
  if (kind == GridLine::numbers) return is_expected && source.is_all_there();
  const bool is_likely = kind == GridLine::row || (is_heading(kind) && contains(text, ' '));
  return source.is_all_there() || (is_expected && is_likely);
}

}  // namespace

Fit drawing_begins_at(Source& source, std::size_t line, const Rules& rules, bool is_expected) {
  const std::string_view text = source.peek(line)->trimmed();
  if (!is_expected && begins_as_moves(text, rules)) return Fit::no;
  const GridLine kind = kind_of(text, rules);
  if (kind == GridLine::other) return Fit::no;
  const int height = rules.height * rules.depth;
  const bool is_legal = is_legal_line(source, text);
  // With one row to a layer, a board on one line could pass for a row.
  if (rules.height == 1 && !contains(text, ' ') && is_legal) return Fit::no;
  if (is_legal && !may_begin_drawing(source, text, kind, is_expected)) return Fit::no;
  if (!is_legal && kind != GridLine::row && has_only(text, "0123456789 ,") && !is_heading(kind) &&
      !source.is_all_there())
    return Fit::no;

  const DrawingScan scan(source, line, rules);
  const int rows = scan.rows() + scan.doubts();
  const auto is_digits = [](const DrawnLine& each) {
    return has_only(each.text, "0123456789 \t,");
  };
  const auto is_no_position = [&](const DrawnLine& each) {
    return each.kind != GridLine::numbers && !is_legal_line(source, each.text);
  };
  const bool has_marks = !std::ranges::all_of(scan.lines(), is_digits);
  if (height == 1 && kind == GridLine::row && contains(text, ' ') && (has_marks || !is_legal))
    return Fit::yes;
  if (std::ranges::none_of(scan.lines(), is_no_position)) {
    const auto is_whole_row = [](const DrawnLine& each) { return each.kind == GridLine::row; };
    return height > 2 && scan.rows() >= height &&
                   std::ranges::count_if(scan.lines(), is_whole_row) + 1 >= height
               ? Fit::perhaps
               : Fit::no;
  }
  const bool has_row = std::ranges::any_of(scan.lines(), [](const DrawnLine& each) {
    return each.kind == GridLine::row || is_in_doubt(each.kind);
  });
  if (!has_row || (scan.rows() == 0 && rows < height)) return Fit::no;
  if (is_legal && is_row(kind)) return rows >= height ? Fit::yes : Fit::no;
  return rows > 1 || (has_marks && kind == GridLine::row) || scan.lines().size() > 1 ? Fit::yes
                                                                                     : Fit::no;
}

Drawing take_drawing(Source& source) {
  const Rules& rules = source.rules();
  const DrawingScan scan(source, 0, rules);
  std::vector<DrawnLine> drawn = scan.lines();
  std::vector<std::size_t> places = scan.places();

  // Rows right under it, too few for another board, are rows too many.
  const int height = rules.height * rules.depth;
  if (const SourceLine* const next = source.peek_past_position(scan.end());
      next != nullptr && next->kind == LineKind::content &&
      kind_of(next->lower, rules) != GridLine::other) {
    const DrawingScan more(source, scan.end(), rules);
    const auto is_extra = [&](const DrawnLine& each) {
      return each.kind == GridLine::row && !is_legal_line(source, each.text) &&
             contains(each.text, '|') == contains(drawn.back().text, '|');
    };
    const auto extra = std::ranges::find_if(more.lines(), is_extra);
    const auto before = static_cast<std::size_t>(extra - more.lines().begin());
    if (extra != more.lines().end() && more.places()[before] == scan.end() + before &&
        more.rows() + more.doubts() < height) {
      drawn.insert(drawn.end(), more.lines().begin(), more.lines().end());
      places.insert(places.end(), more.places().begin(), more.places().end());
    }
  }

  Drawing drawing;
  for (std::size_t at = 0; drawing.lines.size() < places.size(); ++at) {
    const std::size_t index = drawing.lines.size();
    if (at != places[index]) {
      source.take();
      continue;
    }
    const std::string text(drawn[index].text);
    SourceLine& line = drawing.lines.emplace_back(source.take());
    line.lower = text;
    drawing.drawn.push_back({line.lower, drawn[index].kind});
  }
  return drawing;
}

void skip_footer(Source& source) {
  const auto kind_at = [&](std::size_t at) {
    const SourceLine* const line = source.peek(at);
    return line != nullptr && line->kind == LineKind::content ? kind_of(line->lower, source.rules())
                                                              : GridLine::other;
  };
  while (source.peek() != nullptr) {
    const std::size_t at = source.peek()->kind == LineKind::blank ? 1 : 0;
    const GridLine kind = kind_at(at);
    const bool is_apart =
        at > 0 && !(is_heading(kind) && contains(source.peek(at)->trimmed(), ' '));
    if (kind == GridLine::other || is_row(kind) || is_apart) return;
    // One that is in doubt may be the first row of the next board.
    const bool may_be_row = kind == GridLine::row_or_rule ||
                            (kind == GridLine::row_or_heading && source.rules().width <= 3);
    if (kind == GridLine::row_or_rule && source.rules().height == 1) return;
    if ((may_be_row || at > 0) &&
        (kind_at(at + 1) != GridLine::other || (at > 0 && kind_at(at + 2) != GridLine::other)))
      return;
    for (std::size_t taken = 0; taken <= at; ++taken) source.take();
  }
}

}  // namespace inarow
