#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"

namespace inarow::python {

using ArrayShape = std::vector<std::size_t>;

/// Reads arrays of one shape as positions. No number is rounded, and an array that could mean two
/// positions is refused. Everything throws InputError, in words that name Python's arguments.
class ArrayReader {
 public:
  /// `shape` begins with the number of boards if it `is_batch`. `kind` is NumPy's letter for the
  /// type. `layout` is one that docs/python.md names, or nothing to go by the shape.
  ArrayReader(const Rules& rules, const ArrayShape& shape, bool is_batch, char kind,
              const std::optional<std::string>& layout);

  /// The one position in these doubles, where cells with equal counts leave the turn to `side`.
  Board read_one(std::string_view doubles, Stone side);

  /// A byte for each cell of the next boards of a batch.
  std::string read_more(std::string_view doubles);

  /// Whether an array says by itself who is to move on equal counts.
  bool tells_side() const { return layout_ != Layout::cells; }

 private:
  enum class Layout { cells, moves, planes_first, planes_last, openspiel, openspiel_egocentric };
  class Numbers;

  bool fits(Layout layout) const;
  Layout layout_by_shape() const;
  [[noreturn]] void refuse_shape() const;
  [[noreturn]] void refuse_board(const std::string& cause) const;

  std::vector<Stone> read_board(const Numbers& numbers);
  std::vector<Stone> read_cells(const Numbers& numbers);
  std::vector<Stone> read_planes(const Numbers& numbers) const;
  std::vector<Stone> read_openspiel(const Numbers& numbers) const;
  Board read_moves(const Numbers& numbers) const;
  bool could_be_moves(const Numbers& numbers) const;

  Rules rules_;
  ArrayShape whole_shape_;
  ArrayShape shape_;  // of one board
  ArrayShape grid_;   // rows and columns, after layers if there are several
  bool is_batch_;
  char kind_;
  bool is_layout_named_;
  Layout layout_ = Layout::cells;
  std::size_t boards_read_ = 0;
  double number_of_o_ = 0;  // 2 or -1, once one has been seen
};

}  // namespace inarow::python
