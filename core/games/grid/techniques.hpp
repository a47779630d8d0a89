#pragma once

#include "core/games/grid/no_line.hpp"
#include "core/games/knowledge.hpp"

namespace inarow {

/// A pruning rule here is given the game, the position, the LineSummary of the side to move and of
/// the other, and the target.
using GridTechniques = TechniqueList<NoLine, Prefetch, ThreadLocalTable, UnstoredLeaves>;

}  // namespace inarow
