#pragma once

#include "formats/input/source.hpp"

namespace inarow {

/// Gives each line such as `O to move` to its position. One that stands under a position is that
/// one's, unless that has one above it, or it ends in a colon, or it stands after a gap and right
/// above a line.
class SideLines {
 public:
  explicit SideLines(Source& source) : source_(source) {}

  /// Takes the first line if it is one. Under a position from a pipe, it has come too late to
  /// change the answer, and must agree with it.
  bool take_one();

  /// The words of the line for the position that has just been taken, if it has one.
  std::string take_for_position();

  /// Reads a position with those words. If they are not understood, they matter only if the counts
  /// do not tell the side. `cells` are as written. Throws InputError.
  void read(PositionRecord& record, std::string_view position, std::string_view words,
            std::string_view cells);

 private:
  /// The index of the line, if it is the last position's.
  std::optional<std::size_t> line_below();

  Source& source_;
  std::string above_;
  std::optional<Board> answered_;  // from a pipe, with no line above it
};

}  // namespace inarow
