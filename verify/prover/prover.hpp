#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "engine/engine.hpp"
#include "verify/prover/claims.hpp"

namespace inarow {

struct ProofSummary {
  Outcome outcome = Outcome::draw;
  std::uint64_t lemmas = 0;
  std::uint64_t bytes = 0;
};

/// Writes a proof of the position's outcome, some whole lines at a time, and keeps `summary` up to
/// date. The request gives the limits. Throws Stopped past them, and LimitError if the proof
/// outgrows the machine's memory. Throws Contradiction if the solver is wrong.
void write_proof(Engine& solver, const Board& board, const Request& request,
                 const std::function<void(std::string_view)>& write, ProofSummary& summary);

}  // namespace inarow
