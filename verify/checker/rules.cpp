#include "rules.hpp"

#include <algorithm>
#include <array>

namespace proof {
namespace {

/// Steps in column, row and layer. The other 13 directions are these backwards.
constexpr std::array<std::array<int, 3>, 13> kDirections{{{1, 0, 0},
                                                          {-1, 1, 0},
                                                          {0, 1, 0},
                                                          {1, 1, 0},
                                                          {-1, -1, 1},
                                                          {0, -1, 1},
                                                          {1, -1, 1},
                                                          {-1, 0, 1},
                                                          {0, 0, 1},
                                                          {1, 0, 1},
                                                          {-1, 1, 1},
                                                          {0, 1, 1},
                                                          {1, 1, 1}}};

/// Up to K cells from `first` on, as far as the board goes.
Cells run_from(const Game& game, int first, const std::array<int, 3>& direction) {
  int column = first % game.width;
  int row = first / game.width % game.height;
  int layer = first / game.width / game.height;
  Cells run;
  while (std::ssize(run) < game.k && column >= 0 && column < game.width && row >= 0 &&
         row < game.height && layer < game.depth) {
    run.push_back((layer * game.height + row) * game.width + column);
    column += direction[0];
    row += direction[1];
    layer += direction[2];
  }
  return run;
}

bool owns(const Board& board, char side, const Cells& line) {
  return std::ranges::all_of(line, [&](int cell) { return board[cell] == side; });
}

bool is_full(const Board& board) { return board.find('.') == Board::npos; }

}  // namespace

Rules::Rules(const Game& game) : game_(game), lines_through_(game.cells()) {
  for (int cell = 0; cell < game.cells(); ++cell) {
    const bool is_in_bottom_row = cell / game.width % game.height == game.height - 1;
    under_.push_back(game.gravity && !is_in_bottom_row ? cell + game.width : kNoCell);
    for (const auto& direction : kDirections) {
      const Cells run = run_from(game, cell, direction);
      if (std::ssize(run) == game.k) lines_.push_back(run);
    }
  }
  for (const Cells& line : lines_) {
    for (const int cell : line) lines_through_[cell].push_back(line);
  }
}

bool Rules::is_supported(const Board& board, int cell) const {
  return under_[cell] == kNoCell || board[under_[cell]] != '.';
}

bool Rules::is_playable(const Board& board, int cell) const {
  return board[cell] == '.' && is_supported(board, cell);
}

bool Rules::has_line(const Board& board, char side) const {
  return std::ranges::any_of(lines_, [&](const Cells& line) { return owns(board, side, line); });
}

CellSet Rules::threats_of(const Board& board, char side) const {
  const auto is_missing = [&](int cell) { return board[cell] != side; };
  CellSet threats;
  for (const Cells& line : lines_) {
    const auto gap = std::ranges::find_if(line, is_missing);
    if (gap != line.end() && board[*gap] == '.' && std::none_of(gap + 1, line.end(), is_missing))
      threats.set(*gap);
  }
  return threats;
}

End Rules::end_by_line_of(char side) const {
  const char winner = game_.misere ? opponent_of(side) : side;
  return winner == 'x' ? End::x_wins : End::o_wins;
}

End Rules::end_of(const Board& board) const {
  for (const char side : {'x', 'o'}) {
    if (has_line(board, side)) return end_by_line_of(side);
  }
  return is_full(board) ? End::draw : End::none;
}

End Rules::end_after(const Board& board, int cell) const {
  for (const Cells& line : lines_through_[cell]) {
    if (owns(board, board[cell], line)) return end_by_line_of(board[cell]);
  }
  return is_full(board) ? End::draw : End::none;
}

}  // namespace proof
