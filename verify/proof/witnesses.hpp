#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "verify/proof/rules.hpp"
#include "verify/proof/work.hpp"

// Plans that meet a goal to the end of the game with no further lemma. The board is unfinished and
// the opponent is to move. Each function gives the plan's flaw, or nothing if it is sound.
namespace proof {

using Pairs = std::vector<std::pair<int, int>>;

/// The player answers a move on one cell of a pair on the other, and otherwise plays anywhere.
std::optional<std::string_view> flaw_in_pairing(const Rules& rules, Goal goal, const Board& board,
                                                const Pairs& pairs);

/// The player answers a move under a claimed cell on that cell, and a move on a spare cell on
/// another spare cell.
std::optional<std::string_view> flaw_in_follow_up(const Rules& rules, Goal goal, const Board& board,
                                                  const Cells& claimed);

/// Whether the player, who is to move on an unfinished board, wins by playing these cells in turn,
/// each a threat that the opponent must block. Requires: there is no gravity or misère.
bool wins_by_threats(const Rules& rules, char player, Board board, const Cells& moves);

}  // namespace proof
