#pragma once

#include <string>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "formats/text.hpp"
#include "tests/support/verified.hpp"
#include "verify/checker/checker.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::test {

inline std::string proof_text(Engine& solver, const Board& board) {
  std::string text;
  ProofSummary summary;
  write_proof(
      solver, board, {}, [&](std::string_view piece) { text += piece; }, summary);
  return text;
}

inline std::string proof_text(const char* game, const char* moves) {
  const Board board = Notation{parse_game(game)}.parse(moves);
  Engine solver(board.rules(), {.threads = 1, .memory = 32 << 20});
  return proof_text(solver, board);
}

/// Gives the checker a whole proof, and expects the same verdict of the verified checker.
inline void read_whole(proof::Checker& checker, std::string_view text) try {
  for (const std::string_view line : split(text, "\n")) checker.read(line);
  checker.finish();
  expect_verified_verdict(text, 0, proof::statement_of(*checker.claim()));
} catch (const proof::Flaw&) {
  expect_verified_verdict(text, 1, "does not hold");
  throw;
} catch (const proof::NotAProof&) {
  expect_verified_verdict(text, 2, "");
  throw;
}

/// Empty if the proof holds.
inline std::string flaw_in(std::string_view text) try {
  proof::Checker checker;
  read_whole(checker, text);
  return "";
} catch (const proof::Flaw& flaw) {
  return flaw.what();
}

}  // namespace inarow::test
