#pragma once

#include <functional>

#include "verify/sampling/plausible_play.hpp"
#include "verify/sampling/selection.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow {

/// Whether some move keeps the result and some loses it, and neither a win at once nor a forced
/// block shows which. Requires: every move has its score, which may be weak.
bool is_decisive(const PlausiblePlay& play, const Case& solved);

struct DecisiveSample {
  Selection selection;
  std::size_t count;
  std::uint64_t seed;
  /// Whether to pass over the positions that are not quick to solve. Nodes decide that, so the
  /// sample is the same on any machine and any number of threads.
  bool only_quick;
};

/// Gives `take` different decisive positions, each where a game of plausible play went wrong, with
/// the moves that lead there. Returns how many: fewer than asked only if no more turn up. Those
/// past the request's time limit are passed over. Throws LimitError if nearly all are, and Stopped
/// on an interrupt.
std::size_t draw_decisive(Engine& solver, const DecisiveSample& sample, const Request& request,
                          const std::function<void(const Case&, const std::vector<Move>&)>& take);

}  // namespace inarow
