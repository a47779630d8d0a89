#pragma once

// What is the proof of this position's result?

#include "api/position.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::api {

struct ProveReply {
  Position position;
  std::optional<ProofSummary> summary{};  ///< Nothing if it was stopped.
  double seconds = 0;

  Json json() const;
  std::string report() const;  ///< Requires: it has a summary.
};

/// Gives `write` the proof, some whole lines at a time; if it is stopped, those make no proof.
/// `so_far` is kept up to date, for the request's `on_progress`. Throws as `write_proof` does.
ProveReply prove(Engine& solver, Position position, const Request& request,
                 const std::function<void(std::string_view)>& write, ProofSummary& so_far);

}  // namespace inarow::api
