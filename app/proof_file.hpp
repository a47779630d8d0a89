#pragma once

#include <memory>

#include "app/commands.hpp"
#include "verify/prover/player.hpp"

// Proofs as the commands read them, and put them into words.
namespace inarow::app {

/// A checker that heeds an interrupt within a line.
proof::Checker interruptible_checker(std::deque<proof::Lemma>* kept = nullptr);

/// The flaw and its place, or nothing if the proof holds. Throws InputError if the file is no
/// proof, LimitError if it is too large for the memory, and Stopped on an interrupt.
std::optional<std::string> check_proof(const std::string& path, const Arguments& arguments,
                                       proof::Checker& checker);

/// A proof that has been checked, to play from.
class PlayableProof {
 public:
  /// Throws InputError unless the proof holds, and Stopped on an interrupt.
  PlayableProof(const std::string& path, const Arguments& arguments);

  const proof::Claim& claim() const { return strategies_->claim(); }
  Board start() const;
  bool plays(Stone side) const { return strategies_->has_strategy_for(letter_of(side)); }

  struct Advice {
    std::optional<Move> move;  ///< On the side's own turn.
    proof::Grounds grounds;
    std::string_view kind;  ///< The name of the grounds.
    std::string text;       ///< A sentence about them.
  };

  /// Throws InputError if the side has no strategy, or has not followed it. Requires: the moves are
  /// legal from `start`.
  Advice advise(Stone side, std::span<const Move> moves) const;

 private:
  std::unique_ptr<const proof::Strategies> strategies_;
};

}  // namespace inarow::app
