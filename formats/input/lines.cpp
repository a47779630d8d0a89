// A position to a line, or a drawing to a few. The two formats differ in how they take a doubt.

#include "formats/input/lines.hpp"

#include <fmt/ranges.h>

#include "formats/input/columns.hpp"
#include "formats/input/line_record.hpp"

#include <utility>

namespace inarow {
namespace {

/// The game, or Connect Four if none is known yet and the first row is as wide as its board.
Rules game_of_drawing_at(Source& source, std::size_t line) {
  constexpr Rules kWide = Rules::connect4();
  if (!source.may_imply_game()) return source.rules();
  const std::string_view text = source.peek(line)->trimmed();
  if (is_legal_line(source, text) && !contains(text, '|')) return source.rules();
  const bool is_rule =
      kind_of(text, source.rules()) == GridLine::rule && source.peek(line + 1) != nullptr;
  const std::string_view top = is_rule ? source.peek(line + 1)->trimmed() : text;
  const bool is_wide = kind_of(top, source.rules()) == GridLine::other ||
                       kind_of(top, source.rules()) == GridLine::rule;
  return is_wide && drawing_begins_at(source, line, kWide, true) == Fit::yes ? kWide
                                                                             : source.rules();
}

}  // namespace

bool LinesReader::operator()() {
  if (std::exchange(is_under_drawing_, false)) skip_footer(source_);
  if (read_side_line()) return true;
  if (source_.skip_to_content() == nullptr) return false;
  if (read_drawings()) return true;
  if (expected_ == Of::lines || !skip_caption(source_)) read_line();
  return true;
}

bool LinesReader::read_drawings() {
  const Rules game = game_of_drawing_at(source_, 0);
  const Fit fit = drawing_begins_at(source_, 0, game, expected_ == Of::drawings);
  if (fit == Fit::no || (fit == Fit::perhaps && expected_ == Of::lines)) return false;
  if (heading_as_moves_ && heading_as_moves_->number + 1 == source_.peek()->number) {
    source_.fail(*heading_as_moves_,
                 "this was answered as a position, but may be the top of the drawing under it: "
                 "give --format drawings");
  }
  if (game != source_.rules()) source_.imply_game(game);
  const Drawing drawing = take_drawing(source_);
  is_under_drawing_ = !source_.is_all_there();
  if (source_.peek_past_position() != nullptr) skip_footer(source_);
  const std::string side = sides_.take_for_position();

  std::vector<DrawnBoard> boards;
  try {
    boards = inarow::read_drawings(drawing.drawn, game);
    if (!side.empty() && boards.size() > 1) refuse("several boards have one side to move");
  } catch (const InputError&) {
    source_.add(drawing.lines[0], [](PositionRecord&) { throw; });
    return true;
  }
  std::string cells;
  for (const DrawnLine& line : drawing.drawn) cells.append(line.text) += ' ';
  for (const auto& [letters, first_row] : boards) {
    source_.add(drawing.lines[first_row],
                [&, word = Notation::board_word(game, letters)](PositionRecord& record) {
                  sides_.read(record, word, side, cells);
                });
  }
  return true;
}

void LinesReader::read_line(bool may_have_label) {
  const SourceLine line = take_line_or_list(source_);
  check_for_offsets(line);
  if (source_.may_imply_game()) source_.imply_game_of(PositionRecord().take_label(line.lower));
  // A title leaves a side beside it to the next position.
  const bool is_title =
      !line.lower.empty() && is_letter(line.lower[0]) && is_caption(source_, line.lower);
  const std::string side = is_title ? "" : sides_.take_for_position();
  const auto read = [&](PositionRecord& record) {
    if (may_be_score_alone(line))
      refuse(
          "a number after a space may be a move, or the score of the empty board, which is "
          "`start`");
    sides_.read(
        record,
        may_have_label ? position_in(line, source_.notation, record) : trim(line.content, "; '"),
        side, line.lower);
  };
  source_.add(line, read,
              has_any_of(line.lower, "[{") ? Source::kMaxRecordBytes : Source::kMaxLineBytes);

  heading_as_moves_.reset();
  if (!source_.records.back().board) return check_for_header(line);
  const GridLine kind =
      source_.is_all_there() ? GridLine::other : kind_of(line.lower, source_.rules());
  if (kind != GridLine::other && !is_row(kind)) heading_as_moves_ = Line{"", line.number};
}

/// Where each line is moves, a space and a score, the empty board's line has no moves.
bool LinesReader::may_be_score_alone(const SourceLine& line) {
  if (!line.text.starts_with(' ') || !parse_integer(line.lower)) return false;
  const SourceLine* const next = source_.peek_past_position();
  return source_.choice.format == "pons" ||
         (next != nullptr && !next->text.starts_with(' ') && split(next->lower).size() == 2);
}

/// Offsets with no sign would have been taken for the numbers of cells.
void LinesReader::check_for_offsets(const SourceLine& line) const {
  const Rules& rules = source_.rules();
  if (!source_.choice.format.empty() || !may_be_gomoku(rules) ||
      !looks_like_offsets(line.lower, rules))
    return;
  source_.fail(line,
               "offsets from the centre below other positions; the earlier answers are suspect, "
               "and --format offsets may be meant");
}

/// Under a header, `4453,5` would have been a position and its score.
void LinesReader::check_for_header(const SourceLine& line) {
  const Words words = split(line.lower, ",;\t\"");
  const Fields names(words.begin(), words.end());
  if (names.size() > 1 && names_a_position(names, source_.choice) &&
      !has_shape_of_line(source_, line.lower))
    source_.fail(line, "a table's header below other positions; the earlier answers are suspect");
}

Fit drawings_begin_at(Source& source, std::size_t line) {
  return drawing_begins_at(source, line, game_of_drawing_at(source, line), true);
}

Reader open_drawings(Source& source) { return LinesReader(source, LinesReader::Of::drawings); }

Fit lines_begin_at(Source& source, std::size_t line) {
  return has_shape_of_line(source, source.peek(line)->lower) ? Fit::yes : Fit::no;
}

Reader open_lines(Source& source) { return LinesReader(source, LinesReader::Of::lines); }

Reader open_pons(Source& source) {
  source.imply_game(Rules::connect4());
  return open_lines(source);
}

/// A blank line is the empty board.
Reader open_fhourstones(Source& source) {
  source.imply_game(Rules::connect4());
  return [&source] {
    const auto is_blank = [](const SourceLine& line) {
      return line.kind == SourceLine::Kind::blank;
    };
    if (source.skip_to_content(is_blank) == nullptr) return false;
    const SourceLine line = source.take();
    const auto read = [&](PositionRecord& record) {
      record.read(source.notation,
                  is_blank(line) ? "" : position_in(line, source.notation, record));
    };
    source.add(line, read, Source::kMaxLineBytes);
    return true;
  };
}

}  // namespace inarow
