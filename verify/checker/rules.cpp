#include "rules.hpp"

#include <algorithm>
#include <array>
#include <optional>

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

/// The cell so many steps from `first`, or kNoCell if that is off the board.
int cell_from(const Game& game, int first, const std::array<int, 3>& direction, int steps) {
  const int column = first % game.width + steps * direction[0];
  const int row = first / game.width % game.height + steps * direction[1];
  const int layer = first / game.width / game.height + steps * direction[2];
  const bool is_on_board = column >= 0 && column < game.width && row >= 0 && row < game.height &&
                           layer >= 0 && layer < game.depth;
  return is_on_board ? (layer * game.height + row) * game.width + column : kNoCell;
}

std::optional<Line> line_from(const Game& game, int first, const std::array<int, 3>& direction) {
  Line line;
  for (int steps = 0; steps < game.k; ++steps) {
    line.cells.push_back(cell_from(game, first, direction, steps));
    if (line.cells.back() == kNoCell) return std::nullopt;
  }
  for (const int steps : {-1, game.k}) {
    const int flank = cell_from(game, first, direction, steps);
    if (game.exact && flank != kNoCell) line.flanks.push_back(flank);
  }
  return line;
}

bool has_made(const Board& board, char side, const Line& line) {
  return std::ranges::all_of(line.cells, [&](int cell) { return board[cell] == side; }) &&
         !line.is_flanked_by(side, board);
}

bool is_full(const Board& board) { return board.find('.') == Board::npos; }

}  // namespace

Rules::Rules(const Game& game) : game_(game), lines_through_(game.cells()) {
  for (int cell = 0; cell < game.cells(); ++cell) {
    const bool is_in_bottom_row = cell / game.width % game.height == game.height - 1;
    under_.push_back(game.gravity && !is_in_bottom_row ? cell + game.width : kNoCell);
    for (const auto& direction : kDirections) {
      if (const auto line = line_from(game, cell, direction)) lines_.push_back(*line);
    }
  }
  for (const Line& line : lines_) {
    for (const int cell : line.cells) lines_through_[cell].push_back(line);
  }
}

bool Rules::is_supported(const Board& board, int cell) const {
  return under_[cell] == kNoCell || board[under_[cell]] != '.';
}

bool Rules::is_playable(const Board& board, int cell) const {
  return board[cell] == '.' && is_supported(board, cell);
}

bool Rules::has_line(const Board& board, char side) const {
  return std::ranges::any_of(lines_, [&](const Line& line) { return has_made(board, side, line); });
}

CellSet Rules::threats_of(const Board& board, char side) const {
  const auto is_missing = [&](int cell) { return board[cell] != side; };
  CellSet threats;
  for (const Line& line : lines_) {
    const auto gap = std::ranges::find_if(line.cells, is_missing);
    if (gap == line.cells.end() || board[*gap] != '.') continue;
    if (std::none_of(gap + 1, line.cells.end(), is_missing) && !line.is_flanked_by(side, board))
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
  for (const Line& line : lines_through_[cell]) {
    if (has_made(board, board[cell], line)) return end_by_line_of(board[cell]);
  }
  return is_full(board) ? End::draw : End::none;
}

}  // namespace proof
