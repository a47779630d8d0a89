#pragma once

#include "formats/input/columns.hpp"

namespace inarow {

/// The columns that tell of the game. They name it, or must fit it. Its functions throw InputError.
class GameColumns {
 public:
  /// `cells` are columns whose names only look like these.
  GameColumns(const Fields& names, const Columns& cells, const NotationChoice& choice);

  /// The game of a `game` column, or of Kaggle's three sizes.
  std::optional<Rules> game_named_in(const Fields& row) const;

  void check(const Fields& row, const Notation& notation) const;

 private:
  struct Column {
    std::size_t index;
    std::string name;
    Role role;
  };

  const Column* column_named(std::string_view name) const;
  bool is_passed_over(std::string_view name, Role role, std::string_view value) const;
  bool says_exact(const Fields& row, const Rules& game) const;
  std::optional<Rules> game_of_sizes(const Fields& row) const;

  std::vector<Column> columns_;
  bool has_game_;
};

}  // namespace inarow
