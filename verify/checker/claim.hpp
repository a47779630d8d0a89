#pragma once

// docs/proofs.md, "The lines of a proof": what a proof claims, and how that is printed.

#include "rules.hpp"

namespace proof {

struct Claim {
  Game game;
  Board board;
  char to_move = 'x';
  std::string result;  ///< `win`, `draw` or `loss`, for the side to move.
};

/// The strategies that prove a claim, in the order in which a proof gives them.
std::vector<Goal> goals_of(const Claim& claim);

/// Such as `connect4` or `5x5,k=4`.
std::string name_of(const Game& game);

/// `start`, or the board with `/` between its rows and `|` between its layers.
std::string position_of(const Claim& claim);

/// Such as "in connect4, start is a win for X, who is to move".
std::string statement_of(const Claim& claim);

}  // namespace proof
