#include "core/packed_board.hpp"

#include <algorithm>

#include "inarow/errors.hpp"

namespace inarow {

PackedBoard PackedBoard::of(const Board& board) {
  PackedBoard packed;
  for (int cell = 0; cell < board.rules().cells(); ++cell) {
    if (board.at(cell) == Stone::none) continue;
    (board.at(cell) == board.to_move() ? packed.mover : packed.waiter) |= bit<Uint512>(cell);
  }
  return packed;
}

Board PackedBoard::unpack(const Rules& rules) const {
  const Stone to_move = stones() % 2 == 0 ? Stone::x : Stone::o;
  std::vector<Stone> cells(rules.cells());
  for (int cell = 0; cell < rules.cells(); ++cell) {
    if (has_cell(mover, cell)) cells[cell] = to_move;
    if (has_cell(waiter, cell)) cells[cell] = opponent_of(to_move);
  }
  const Board board = Board::from_cells(rules, cells);
  if (of(board) != *this) throw InputError("the stones are not a position of this game");
  return board;
}

PackedBoard SymmetryClasses::representative(const PackedBoard& board) const {
  PackedBoard least = board;
  for (const Cells& symmetry : symmetries_) {
    const auto image_of = [&](int cell) { return symmetry[cell]; };
    least = std::min(least, PackedBoard::from_bits(board.mover, board.waiter, image_of));
  }
  return least;
}

}  // namespace inarow
