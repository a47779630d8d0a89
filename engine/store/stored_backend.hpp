#pragma once

#include "engine/backend.hpp"
#include "engine/store/store.hpp"

// Not part of the public API.
namespace inarow {

/// From now on the solver answers from the store where it can, and unless that is read-only, adds
/// to it its answers, and the costly results on the way that took at least `least_nodes`.
void attach_store(Solver& solver, std::shared_ptr<Store> store, std::uint64_t least_nodes = 0);

}  // namespace inarow
