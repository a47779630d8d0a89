#pragma once

// What does a proof play here, and why does that settle it?

#include <memory>

#include "api/position.hpp"
#include "api/situation.hpp"

namespace inarow::api {

struct ExplainReply {
  std::optional<Move> move;  ///< On the side's own turn.
  proof::Grounds grounds;
  std::string_view kind;  ///< The name of the grounds.
  std::string text;       ///< A sentence about them.

  /// On the opponent's turn, in a game that is not over.
  std::optional<Situation> situation{};

  Json json(const Board& board) const;
};

/// A proof that holds, to play from.
class PlayableProof {
 public:
  /// Requires: the checker has finished, and has kept its lemmas in `lemmas`.
  PlayableProof(proof::Checker& checker, std::deque<proof::Lemma> lemmas)
      : strategies_(std::make_unique<proof::Strategies>(checker, std::move(lemmas))) {}

  const proof::Claim& claim() const { return strategies_->claim(); }
  Board start() const;
  bool plays(Stone side) const { return strategies_->has_strategy_for(letter_of(side)); }

  /// The claim, and the `sides` that it plays.
  Json json() const;

  /// Throws InputError if the side has no strategy, or has not followed it. Requires: the moves are
  /// legal from `start`.
  ExplainReply explain(Stone side, std::span<const Move> moves) const;

 private:
  std::unique_ptr<const proof::Strategies> strategies_;
};

}  // namespace inarow::api
