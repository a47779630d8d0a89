#pragma once

#include "engine/cluster/link.hpp"
#include "engine/engine.hpp"

namespace inarow::cluster {

/// Answers rank 0's jobs, with tables of its own, until it is told to quit. Its failures go to rank
/// 0 as well.
void work_for_coordinator(Link& link, const Rules& rules, const EngineOptions& options,
                          const std::atomic<bool>& interrupt);

}  // namespace inarow::cluster
