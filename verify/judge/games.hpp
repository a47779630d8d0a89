#pragma once

#include <span>

#include "engine/root_search.hpp"
#include "verify/judge/scorecard.hpp"
#include "verify/sampling/plausible_play.hpp"

namespace inarow {

/// An engine's games from the empty board against varied best play. It takes each side that does
/// not begin lost, and a game ends once it lets its result go. All advance together, so that the
/// engine can answer in batches. A game that passes the request's time limit is given up.
class Games {
 public:
  /// This and `play` throw Stopped on an interrupt.
  Games(Engine& solver, int count, std::uint64_t seed, const Request& request);

  /// The engine is to move in each. None is left when the games are over.
  const std::vector<TestPosition>& questions() const { return questions_; }

  /// Takes the replies to the questions, and gives the faults among them. A game that gets none is
  /// dropped.
  std::vector<GradedReply> play(std::span<const Reply> replies, const Request& request);

  const GamesRecord& record() const { return record_; }

 private:
  struct Turn;

  void advance(const std::vector<Turn>& turns, const Request& request,
               std::vector<GradedReply>& faults);
  void take_turn(Turn& turn, const Request& request);
  Move best_reply(RootSearch& root, const Board& board, std::uint64_t seed, bool knows_distance);

  Engine& solver_;
  PlausiblePlay play_;
  std::mt19937_64 seeds_;
  Score result_;  // the engine's: 1 or 0
  std::vector<TestPosition> questions_;
  GamesRecord record_;
};

}  // namespace inarow
