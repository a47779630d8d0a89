#pragma once

// docs/proofs.md, "Answers" and "Sequences".

#include "lemma.hpp"
#include "symmetry.hpp"
#include "work.hpp"

namespace proof {

/// One strategy, as far as it has been proved.
struct Strategy {
  const Rules& rules;
  Goal goal;
  BoardSet proved;  ///< The boards of its lemmas.

  /// For a board on which the opponent is to move, and the game stands as `end` says.
  bool is_settled(const Board& board, End end) const {
    return end == End::none ? proved.contains(board) : goal.is_met_by(end);
  }

  /// Throws Flaw unless the player's move is playable, and leads to a settled board.
  void check_move(Board board, int cell) const;
};

/// Throws Flaw unless every move of the opponent's is met. Requires: the game is not over.
void check_answers(const Strategy& strategy, const Lemma& lemma, const Attacks& attacks,
                   Work& work);

/// Whether the player, who is to move on an unfinished board, wins by playing these cells in turn.
/// Requires: there is no gravity or misère.
bool sequence_wins(const Rules& rules, char player, Board board, const Cells& sequence);

}  // namespace proof
