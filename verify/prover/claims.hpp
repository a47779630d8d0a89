#pragma once

#include "inarow/board.hpp"
#include "verify/checker/claim.hpp"

namespace inarow {

/// The checker's game for the solver's, and the solver's board for a claim's. The last throws
/// InputError for a board that no game leads to.
proof::Game checker_game(const Rules& rules);
Board board_of(const proof::Claim& claim);

}  // namespace inarow
