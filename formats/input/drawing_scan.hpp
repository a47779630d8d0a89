#pragma once

#include "formats/input/source.hpp"
#include "formats/position/drawings.hpp"

namespace inarow {

/// Looks ahead for the lines of a drawing, and takes none. It stops as soon as they are whole, so
/// that a pipe is not waited for; where a line is in doubt, it goes on to their end.
class DrawingScan {
 public:
  DrawingScan(Source& source, std::size_t first, const Rules& rules);

  /// Without blank ones.
  const std::vector<DrawnLine>& lines() const { return lines_; }
  /// How far ahead in the source each of those is.
  const std::vector<std::size_t>& places() const { return places_; }
  std::size_t end() const { return end_; }

  int sure_rows() const { return sure_rows_; }
  int possible_rows() const { return sure_rows_ + doubts_; }

 private:
  bool is_complete() const;
  bool is_row_of_gaps(const SourceLine& line) const;
  bool goes_on_after_blank(std::size_t at);
  bool belongs(const SourceLine& line, GridLine kind) const;
  bool add(std::size_t at);
  void drop_last();
  void count(GridLine kind, int change);

  Source& source_;
  const Rules& rules_;
  int height_ = rows_in_a_board(rules_);
  std::vector<DrawnLine> lines_;
  std::vector<std::size_t> places_;
  std::size_t end_;
  int sure_rows_ = 0;
  int doubts_ = 0;
  bool is_spaced_ = false;       // a blank line has followed its first row
  bool has_close_rows_ = false;  // two have had none between them
};

}  // namespace inarow
