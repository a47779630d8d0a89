#pragma once

#include "core/games/gravity/follow_up.hpp"
#include "core/games/gravity/key.hpp"
#include "core/games/gravity/killers.hpp"
#include "core/games/gravity/order_model.hpp"
#include "core/games/knowledge.hpp"

namespace inarow {

/// A pruning rule here is given the Grid, a vector of children as AfterMove, a bit for each lane
/// that holds one, and their parent's target.
using GravityTechniques =
    TechniqueList<FollowUp, DeadStones, DeadColumns, Mirror, FittedOrder, KillerMoves,
                  ProofNumberTop, Prefetch, ThreadLocalTable, UnstoredLeaves>;

}  // namespace inarow
