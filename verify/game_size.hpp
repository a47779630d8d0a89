#pragma once

#include "core/search/job.hpp"
#include "inarow/rules.hpp"

namespace inarow {

/// Whether a seeded estimate shows beyond doubt that the game has more than so many positions up to
/// a ply. It takes a moment and no memory, where counting them could take all of both.
bool has_over(double positions, const Rules& rules, int last_ply, Job& job);

}  // namespace inarow
