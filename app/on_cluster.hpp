#pragma once

#include "app/commands.hpp"
#include "engine/cluster/coordinator.hpp"

namespace inarow::app {

using ClusterWork = std::function<Status(cluster::Coordinator&, const std::shared_ptr<Store>&)>;

/// Rank 0 does `work`, and every other rank serves it.
Status on_cluster(const Arguments& arguments, const ClusterWork& work);

}  // namespace inarow::app
