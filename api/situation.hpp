#pragma once

// A position as the opponent of a proof sees it.

#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "formats/notation.hpp"
#include "verify/prover/player.hpp"

namespace inarow::api {

/// One of the opponent's moves, and what the proof does about it.
struct AnsweredMove {
  Move move;
  std::optional<Move> reply;  ///< Nothing if the move ends the game.
  bool wins = false;          ///< Whether the reply does.
  Cells threats{};            ///< The cells on which the proof's side could then win at once.
};

struct Situation {
  Cells blocks;   ///< The cells on which the proof's side threatens to win at once.
  Cells waiting;  ///< Under gravity, those on which it would win once they can be played.
  std::vector<AnsweredMove> answers;

  /// Requires: the player's game has led to the board, and its opponent is to move.
  static Situation of(const Board& board, const proof::Player& player);

  /// A few sentences that name the threats and the answers.
  std::string in_words(const Board& board, const proof::Grounds& grounds,
                       const Notation& notation) const;
};

}  // namespace inarow::api
