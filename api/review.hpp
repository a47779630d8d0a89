#pragma once

// Where did the result of this game change?

#include "api/solve.hpp"

namespace inarow::api {

struct ReviewRequest {
  /// For the whole game. Without it, each position has the time limit of the Request, or 2 s.
  std::optional<double> seconds{};
  bool wants_best = true;
  bool wants_scores = false;  ///< They are sought once the results are, for `on_result` alone.

  /// It is called for each position, from the last to the first, and again if its score is found.
  /// Positions count from 0.
  std::function<void(std::size_t index, Bounds bounds, Known known)> on_result{};
};

struct ReviewedMove {
  int ply;  ///< The stones on the board after it.
  Stone side;
  Move move;
  Bounds result;               ///< For the mover, before the move: from -1 to 1.
  Bounds result_after;         ///< For the same side.
  std::optional<Move> best{};  ///< A move that keeps the result.

  /// Nothing if that is not known.
  std::optional<bool> is_kept() const;
};

struct ReviewReply {
  Position position;
  std::vector<ReviewedMove> moves{};
  Bounds result{};  ///< At the end, for the side to move there.

  bool is_whole() const;  ///< Whether every result was found.

  Json json() const;
  std::string report() const;  ///< A table, and where the result changed.
  std::string line() const;    ///< The position, its result, and the changes as a comment.
};

/// Throws Refusal unless the position was written as moves.
void need_moves(const Position& position);

/// Throws Refusal.
ReviewReply review(Engine& solver, const Position& position, const ReviewRequest& review,
                   Request request);

}  // namespace inarow::api
