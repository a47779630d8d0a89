#pragma once

#include "core/games/placement/estimates.hpp"
#include "core/games/placement/forcing_rules.hpp"
#include "core/games/placement/images.hpp"
#include "core/games/placement/other_attacks.hpp"
#include "core/games/placement/pairing.hpp"
#include "core/games/placement/potential.hpp"

namespace inarow {

/// A pruning rule here meets a position for the first time, with the attacker to move and no threat
/// on the board. It is given the weighed LineAnalysis, the node with its `moves`, the ForcingTests
/// and the weights. If it says that the attack fails, it adds the cells that it relies on to the
/// node's `zone` or `pairs`. One that meets only some of the moves calls the node's `keep_only`.
using PlacementTechniques =
    TechniqueList<Pairing, Potential, Forcing, CounterForcing, ReplyPairing, Domination, Zones,
                  Symmetry, KillerMove, OtherAttacks, OpenBoardThreats>;

}  // namespace inarow
