#pragma once

#include "formats/input/drawing_record.hpp"
#include "formats/input/side_lines.hpp"

namespace inarow {

/// Reads positions that take a line each, and drawings.
class LinesReader {
 public:
  /// Among drawings, a line of words is a caption. Among lines, it is an error.
  enum class Of { lines, drawings };

  LinesReader(Source& source, Of expected) : source_(source), expected_(expected) {}

  bool operator()();

  /// For a format that has more kinds of record. False if the first line begins no such thing.
  bool read_side_line() { return sides_.take_one(); }
  bool read_drawings();

  void read_line(bool may_have_label = true);

 private:
  bool may_be_score_alone(const SourceLine& line);
  void check_for_offsets(const SourceLine& line) const;
  void check_for_header(const SourceLine& line);

  Source& source_;
  Of expected_;
  SideLines sides_{source_};
  bool is_under_drawing_ = false;
  std::optional<Line> heading_as_moves_;  // the last line, if it could have been a drawing's first
};

}  // namespace inarow
