#pragma once

#include "formats/input/columns.hpp"

namespace inarow {

/// The columns that say who is to move, or may.
class SideColumns {
 public:
  /// `used` are those that hold the position.
  SideColumns(const Fields& names, const Columns& used, const NotationChoice& choice);

  /// A column that is not understood matters only if nothing else tells the side. `cells` are the
  /// position as it is written, in lower case. Throws InputError.
  std::optional<Stone> side_in(const Fields& row, const PositionRecord& position,
                               std::string_view cells);

 private:
  /// Nothing if it says nothing.
  std::optional<Stone> side_by(std::size_t column, const Fields& row, int stones,
                               std::string_view cells);
  std::optional<Stone> side_by_first_player(std::size_t column, const Fields& row,
                                            const PositionRecord& position,
                                            std::string_view cells) const;
  void doubt(std::size_t column, const Fields& row, std::string_view how) const;

  Fields names_;
  Columns sides_;
  Columns first_players_;
  Columns unknown_;
  bool counts_turns_ = false;  // as an earlier row has shown
  bool is_told_ = false;       // by this row's counts, or its moves
};

}  // namespace inarow
