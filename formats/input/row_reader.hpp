#pragma once

#include "formats/input/game_columns.hpp"
#include "formats/input/side_columns.hpp"

namespace inarow {

/// Reads a table's rows, or an object's values. Each column is understood, or has plainly nothing
/// to do with the position. Its functions throw InputError.
class RowReader {
 public:
  enum class Of { table, object };

  /// The first row may imply the game, and must fit it.
  RowReader(Fields names, const Fields& first_row, Source& source, Of kind);

  void read(const Fields& row, PositionRecord& record);

  const Fields& names() const { return names_; }

 private:
  Columns choose_position(const Fields& row) const;
  void find_cells(Fields row);
  void find_labels();
  std::string cells_beside(const Fields& row) const;

  std::string position_in(const Fields& row) const;
  std::string moves_in(const Fields& row) const;
  void read_side(const Fields& row, const std::string& position, PositionRecord& record);
  void check_other_boards(const Fields& row, std::string_view position, const Board& board) const;
  void read_labels(const Fields& row, PositionRecord& record) const;

  Fields names_;
  Source* source_;
  bool is_object_;

  // One of these four holds the position.
  Columns position_;
  Columns moves_;
  Columns stones_;  // Black's and White's
  Columns cells_;

  Columns other_boards_;
  Columns plies_;
  Columns scores_;
  Columns outcomes_;
  Columns move_scores_;
  std::optional<GameColumns> game_;
  std::optional<SideColumns> sides_;
};

}  // namespace inarow
