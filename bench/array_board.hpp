#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"
#include "inarow/board.hpp"

namespace inarow::bench {

/// The baseline: a byte a cell, as a careful programmer writes it without bitboards. It allocates
/// nothing, unmakes its moves, and tests only the lines through the cell just played.
template <Rules kRules>
class ArrayGame {
 public:
  using Cells = std::array<Stone, kRules.cells()>;

  ArrayGame() : symmetries_(symmetries_of(kRules)) {
    for (const auto& cells : lines_of(kRules)) {
      Line& line = lines_.emplace_back();
      std::copy_n(cells.begin(), kRules.k, line.begin());
      for (const int cell : cells) lines_through_[cell].push_back(line);
    }
  }

  static Cells cells_of(const Board& board) {
    Cells cells;
    for (int cell = 0; cell < kRules.cells(); ++cell) cells[cell] = board.at(cell);
    return cells;
  }

  static bool is_playable(const Cells& cells, int cell) {
    const int below = cell + kRules.width;
    return cells[cell] == Stone::none &&
           (!kRules.gravity || below >= kRules.cells() || cells[below] != Stone::none);
  }

  bool has_line(const Cells& cells, Stone player) const { return holds_any(cells, lines_, player); }

  /// Whether a stone on this empty cell makes a line.
  bool is_threat(Cells& cells, int cell, Stone player) const {
    cells[cell] = player;
    const bool completes = holds_any(cells, lines_through_[cell], player);
    cells[cell] = Stone::none;
    return completes;
  }

  Cells least_image(const Cells& cells) const {
    Cells least = cells;
    for (const auto& symmetry : symmetries_) {
      Cells image;
      for (int cell = 0; cell < kRules.cells(); ++cell) image[cell] = cells[symmetry[cell]];
      least = std::min(least, image);
    }
    return least;
  }

  /// Counts the nodes below this one. Requires: the game is not over.
  int minimax(Cells& cells, Stone mover, int empty, std::uint64_t& nodes) const {
    int best = -Score::infinity().value;
    for (int cell = 0; cell < kRules.cells(); ++cell) {
      if (!is_playable(cells, cell)) continue;
      ++nodes;
      cells[cell] = mover;
      if (holds_any(cells, lines_through_[cell], mover)) {
        best = std::max(best, Score::win_in(1, empty).value);
      } else {
        best =
            std::max(best, empty == 1 ? 0 : -minimax(cells, opponent_of(mover), empty - 1, nodes));
      }
      cells[cell] = Stone::none;
    }
    return best;
  }

 private:
  using Line = std::array<std::uint8_t, kRules.k>;

  static bool holds_any(const Cells& cells, const std::vector<Line>& lines, Stone player) {
    for (const Line& line : lines) {
      int length = 0;
      while (length < kRules.k && cells[line[length]] == player) ++length;
      if (length == kRules.k) return true;
    }
    return false;
  }

  std::vector<Line> lines_;
  std::array<std::vector<Line>, kRules.cells()> lines_through_;
  std::vector<std::vector<int>> symmetries_;
};

}  // namespace inarow::bench
