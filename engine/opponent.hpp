#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.hpp"

// The computer as a player.
namespace inarow {

struct Choice {
  Move move;
  Bounds bounds{};  ///< What is proved of the move.
  /// Unless it is proved to keep the position's result. Its distance may be unknown even so.
  bool is_estimate = true;
};

// All take their limits from the request, and require that the game is not over. The same seed
// gives the same move, unless a limit strikes.

/// A move with the best score; of several, one that leaves the opponent most ways to go wrong, if
/// that is quick to find. If the position is not solved in time, a move that is proved to win or to
/// hold a draw, or else the one that looks best of those that are not proved to lose:
/// on an open board by the network and the proof numbers, and elsewhere by a look ahead.
Choice perfect_move(Engine& solver, const Board& board, std::uint64_t seed, const Request& request);

/// Any of the moves with the best score, each as likely as the others, or if time is short any that
/// is proved to keep the result. Nothing if there is none.
std::optional<Choice> random_best_move(Engine& solver, const Board& board, std::uint64_t seed,
                                       const Request& request);

/// The move that looks best so many plies ahead. Of estimates that tie, it takes one nearest the
/// centre, as `perfect_move` does.
Choice lookahead_move(const Board& board, int plies, std::uint64_t seed, const Request& request);

/// A request whose time limit is shared by several searches.
class TimeBudget {
 public:
  explicit TimeBudget(Request request) : request_(std::move(request)) {}

  bool is_spent() const;

  /// For one search, with the time that is left, or at most `seconds` of it.
  Request next(std::optional<double> seconds = std::nullopt) const;

 private:
  std::optional<double> seconds_left() const;

  Request request_;
  Stopwatch clock_;
};

/// Those of the `moves` that look best so many plies ahead, by alpha-beta and a heuristic. If the
/// job stops it, those of the deepest look that was finished, which sees a loss at once if two
/// plies were asked for. Requires: there is a move.
std::vector<Move> best_looking_moves(const Board& board, const std::vector<Move>& moves, int plies,
                                     Job& job);

}  // namespace inarow
