#pragma once

// docs/proofs.md, "Boards": the rules of the game, on an array of characters.

#include <algorithm>
#include <bitset>
#include <string>
#include <utility>
#include <vector>

namespace proof {

inline constexpr int kMaxCells = 400;
inline constexpr int kNoCell = -1;

/// `x`, `o` or `.` for each cell, row by row from the top left, layer by layer.
using Board = std::string;
using Cells = std::vector<int>;
using Pairs = std::vector<std::pair<int, int>>;
using CellSet = std::bitset<kMaxCells>;

template <class Set = CellSet>
Set only(int cell) {
  return Set().set(cell);
}

constexpr char opponent_of(char player) { return player == 'x' ? 'o' : 'x'; }

struct Game {
  int width = 3;
  int height = 3;
  int depth = 1;
  int k = 3;
  bool gravity = false;
  bool misere = false;
  bool exact = false;

  int cells() const { return width * height * depth; }

  /// Only there does a side's extra stone never help the other.
  bool is_free_placement() const { return !gravity && !misere; }

  friend bool operator==(const Game&, const Game&) = default;
};

struct Line {
  Cells cells;
  Cells flanks;  ///< Under `exact`, the cells just beyond its ends.

  /// Whether the side has a flank, and so can never make this line.
  bool is_flanked_by(char side, const Board& board) const {
    return std::ranges::any_of(flanks, [&](int cell) { return board[cell] == side; });
  }
};

enum class End { none, draw, x_wins, o_wins };

/// What a strategy promises one player: a win, or only not to lose.
struct Goal {
  char player = 'x';
  bool must_win = false;

  bool is_met_by(End end) const {
    return end == (player == 'x' ? End::x_wins : End::o_wins) || (end == End::draw && !must_win);
  }
};

class Rules {
 public:
  explicit Rules(const Game& game);

  const Game& game() const { return game_; }
  int size() const { return static_cast<int>(under_.size()); }
  const std::vector<Line>& lines() const { return lines_; }
  const std::vector<Line>& lines_through(int cell) const { return lines_through_[cell]; }

  /// The cell that must hold a stone before this one can, or kNoCell.
  int under(int cell) const { return under_[cell]; }
  bool is_supported(const Board& board, int cell) const;
  bool is_playable(const Board& board, int cell) const;

  bool has_line(const Board& board, char side) const;

  /// The empty cells on which a side would make a line.
  CellSet threats_of(const Board& board, char side) const;

  /// How the game stands. Requires: at most one side has a line.
  End end_of(const Board& board) const;

  /// The same, if it was not over before the stone on `cell` was played.
  End end_after(const Board& board, int cell) const;

 private:
  End end_by_line_of(char side) const;

  Game game_;
  std::vector<Line> lines_;
  std::vector<std::vector<Line>> lines_through_;
  Cells under_;
};

}  // namespace proof
