#include "claim.hpp"

namespace proof {

std::vector<Goal> goals_of(const Claim& claim) {
  const char mover = claim.to_move;
  if (claim.result == "draw") return {{mover, false}, {opponent_of(mover), false}};
  return {{claim.result == "win" ? mover : opponent_of(mover), true}};
}

std::string name_of(const Game& game) {
  if (game == Game{3, 3, 1, 3}) return "tictactoe";
  if (game == Game{7, 6, 1, 4, true}) return "connect4";
  if (game == Game{4, 4, 4, 4}) return "qubic";
  if (game == Game{4, 4, 4, 4, true}) return "scorefour";
  if (game == Game{15, 15, 1, 5}) return "gomoku";
  std::string name = std::to_string(game.width) + 'x' + std::to_string(game.height);
  if (game.depth > 1) name += 'x' + std::to_string(game.depth);
  name += ",k=" + std::to_string(game.k);
  if (game.gravity) name += ",gravity";
  if (game.misere) name += ",misere";
  if (game.exact) name += ",exact";
  return name;
}

std::string position_of(const Claim& claim) {
  if (claim.board.find_first_not_of('.') == Board::npos) return "start";
  const Game& game = claim.game;
  std::string word;
  for (int cell = 0; cell < game.cells(); ++cell) {
    if (cell > 0 && cell % game.width == 0)
      word += cell % (game.width * game.height) == 0 ? '|' : '/';
    word += claim.board[cell];
  }
  return word;
}

std::string statement_of(const Claim& claim) {
  return "in " + name_of(claim.game) + ", " + position_of(claim) + " is a " + claim.result +
         " for " + (claim.to_move == 'x' ? 'X' : 'O') + ", who is to move";
}

}  // namespace proof
