#pragma once

#include <string>

namespace inarow {

/// A cell, numbered from 0 in reading order: row by row from the top left, layer by layer.
struct Move {
  int cell = 0;
  friend constexpr bool operator==(Move, Move) = default;
};

/// Where a cell is. Everything counts from 0, and rows count from the bottom.
struct Point {
  int column = 0;
  int row = 0;
  int layer = 0;
};

/// A k-in-a-row game. The default is tic-tac-toe.
struct Rules {
  static constexpr int kMaxCells = 400;
  static constexpr int kMaxCellsWithGravityOrMisere = 128;
  static constexpr int kMaxWidth = 26;

  int width = 3;
  int height = 3;
  int depth = 1;
  int k = 3;
  bool gravity = false;
  bool misere = false;
  /// Only a run of exactly k counts, and a longer one is nothing. For flat boards without gravity
  /// or misère.
  bool exact = false;

  static constexpr Rules tictactoe() { return {}; }
  static constexpr Rules connect4() { return {.width = 7, .height = 6, .k = 4, .gravity = true}; }
  static constexpr Rules qubic() { return {.width = 4, .height = 4, .depth = 4, .k = 4}; }
  static constexpr Rules gomoku() { return {.width = 15, .height = 15, .k = 5}; }
  static constexpr Rules scorefour() {
    return {.width = 4, .height = 4, .depth = 4, .k = 4, .gravity = true};
  }

  /// Throws InputError unless the board is within the limits.
  void validate() const;

  constexpr int cells() const { return width * height * depth; }

  /// Whether it is an m,n,k game or one of their kin in three dimensions.
  constexpr bool is_free_placement() const { return !gravity && !misere; }

  /// Whether a move is named by its column alone.
  constexpr bool has_column_moves() const { return gravity && depth == 1; }

  constexpr bool contains(Point point) const {
    return point.column >= 0 && point.column < width && point.row >= 0 && point.row < height &&
           point.layer >= 0 && point.layer < depth;
  }

  constexpr int cell_at(Point point) const {
    return (point.layer * height + height - 1 - point.row) * width + point.column;
  }

  constexpr Point point_of(int cell) const {
    return {cell % width, height - 1 - cell / width % height, cell / (width * height)};
  }

  /// `b2`, or `b2:3` on a board with layers.
  std::string cell_name(int cell) const;

  friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

/// Such as `7x6,k=4,gravity`.
std::string spec_of(const Rules& rules);

}  // namespace inarow
