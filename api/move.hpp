#pragma once

// What does the computer play here?

#include "api/position.hpp"
#include "engine/opponent.hpp"

namespace inarow::api {

struct MoveRequest {
  std::optional<int> plies{};  ///< How far a lower level looks. Nothing for perfect play.
  std::uint64_t seed = 0;

  /// Whether a side that is proved to win may think past its limit, if it lacks the move.
  bool waits_for_a_win = false;
  bool is_known_to_win = false;  ///< From its earlier moves.

  /// A look of two plies takes no time to speak of.
  bool is_quick() const { return plies && *plies <= 2; }
};

/// Throws Refusal if the game is over.
void need_a_move(const Board& board);

/// The request gives the limits. Without one of time, it thinks for 3 s. A lower level needs no
/// `solver`. Throws Refusal.
Choice choose_move(Engine* solver, const Board& board, const MoveRequest& move, Request request);

/// For an agent to train against, which needs no promptness but must be able to repeat a game: it
/// has no limit but the request's, and at the perfect level any best move is as likely. Throws
/// Refusal, and LimitError where the perfect level would have to estimate.
Move training_move(Engine& solver, const Board& board, const MoveRequest& move,
                   const Request& request);

/// The move and `estimate`, and unless that is true, its value.
Json choice_json(const Board& board, const Choice& choice);

}  // namespace inarow::api
