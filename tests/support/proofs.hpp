#pragma once

#include <string>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "formats/text.hpp"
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

/// Empty if the proof holds.
inline std::string flaw_in(std::string_view text) try {
  proof::Checker checker;
  for (const std::string_view line : split(text, "\n")) checker.read(line);
  checker.finish();
  return "";
} catch (const proof::Flaw& flaw) {
  return flaw.what();
}

}  // namespace inarow::test
