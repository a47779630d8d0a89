// Proofs of empty boards: written to memory, and then checked.

#include <fmt/format.h>

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "verify/checker/checker.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::bench {
namespace {

struct Theorem {
  const char* name;
  const char* game;
  std::string_view result;
  Scale from;
};

void prove_and_check(benchmark::State& state, const Theorem& theorem) {
  const Board board(parse_game(theorem.game));
  while (state.KeepRunning()) {
    Engine solver(board.rules(), {.threads = 1, .memory = 256 * kMiB});
    std::vector<std::string> pieces;
    ProofSummary summary;
    try {
      const Job proving;
      write_proof(
          solver, board, {}, [&](std::string_view piece) { pieces.emplace_back(piece); }, summary);
      state.SetIterationTime(proving.seconds());

      const Job checking;
      proof::Checker checker;
      for (const std::string& piece : pieces) {
        for (const std::string_view line : split(piece, "\n")) checker.read(line);
      }
      checker.finish();
      if (checker.claim()->result != theorem.result) throw proof::Flaw("its result is wrong");
      state.counters["check_seconds"] = checking.seconds();
    } catch (const proof::Flaw& flaw) {
      fail(state, fmt::format("the proof of {}: {}", theorem.game, flaw.what()));
    }
    state.counters["lemmas"] = static_cast<double>(summary.lemmas);
    state.counters["bytes"] = static_cast<double>(summary.bytes);
  }
}

}  // namespace

void add_proofs(Scale scale) {
  for (const Theorem& theorem : {
           Theorem{"tictactoe", "tictactoe", "draw", Scale::check},
           Theorem{"4x4_k3", "4,4,3", "win", Scale::check},
           Theorem{"4x4_k4", "4,4,4", "draw", Scale::check},
           Theorem{"4x4_k3_misere", "4,4,3,misere", "loss", Scale::quick},
           Theorem{"5x5_k4", "5,5,4", "draw", Scale::quick},
           Theorem{"7x7_k5", "7,7,5", "draw", Scale::quick},
           Theorem{"qubic", "qubic", "win", Scale::full},
           Theorem{"6x5_k4_gravity", "6,5,4,gravity", "draw", Scale::full},
           Theorem{"connect4", "connect4", "win", Scale::full},
       }) {
    if (scale < theorem.from) continue;
    auto* const timed =
        add_timed(fmt::format("proofs/{}/cold", theorem.name),
                  [theorem](benchmark::State& state) { prove_and_check(state, theorem); });
    timed->Iterations(1);
    if (theorem.from == Scale::full) timed->Repetitions(1);
  }
}

}  // namespace inarow::bench
