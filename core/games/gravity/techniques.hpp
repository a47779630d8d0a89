#pragma once

#include "core/games/gravity/follow_up.hpp"
#include "core/games/gravity/killers.hpp"
#include "core/games/gravity/mirror.hpp"
#include "core/games/gravity/order_model.hpp"
#include "core/games/pattern_knowledge.hpp"

namespace inarow {

/// A pruning rule here is given the Grid, a vector of children as AfterMove, a bit for each lane
/// that holds one, and their parent's target. If a child reaches that, the rule passes its lane and
/// the Needs of the proof to the last argument, and says yes.
using GravityTechniques = TechniqueList<FollowUp, Patterns, Mirror, FittedOrder, KillerMoves,
                                        ProofNumberTop, Prefetch, ThreadLocalTable, UnstoredLeaves>;

}  // namespace inarow
