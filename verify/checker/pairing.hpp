#pragma once

// docs/proofs.md, "Pairings" and "Follow-ups": ways to meet a goal to the end of the game, with no
// further lemma. The board is unfinished, and the opponent is to move. Each function gives the rule
// that is broken, or nothing.

#include <optional>
#include <string_view>

#include "rules.hpp"

namespace proof {

std::optional<std::string_view> flaw_in_pairing(const Rules& rules, Goal goal, const Board& board,
                                                const Pairs& pairs);

std::optional<std::string_view> flaw_in_follow_up(const Rules& rules, Goal goal, const Board& board,
                                                  const Cells& claimed);

}  // namespace proof
