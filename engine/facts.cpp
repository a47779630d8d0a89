#include "engine/facts.hpp"

namespace inarow {

std::string stored_form(const PackedBoard& board, const std::vector<Cells>& symmetries) {
  const Stone mover = board.stones() % 2 == 0 ? Stone::x : Stone::o;
  std::string least;
  for (const Cells& symmetry : symmetries) {
    std::string image(symmetry.size(), '.');
    for (int cell = 0; cell < std::ssize(symmetry); ++cell) {
      if (has_cell(board.mover, cell)) image[symmetry[cell]] = letter_of(mover);
      if (has_cell(board.waiter, cell)) image[symmetry[cell]] = letter_of(opponent_of(mover));
    }
    if (least.empty() || image < least) least = std::move(image);
  }
  return least;
}

}  // namespace inarow
