#pragma once

#include <optional>
#include <string>

#include "verify/checker/rules.hpp"

namespace inarow {

/// The words of a witness for the goal, if a short look finds one. The board is unfinished, and the
/// opponent is to move.
std::optional<std::string> find_witness(const proof::Rules& rules, proof::Goal goal,
                                        const proof::Board& board);

}  // namespace inarow
