// For libFuzzer: the checker must not crash on any text, nor accept a claim that the referee
// denies.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "verify/checker/checker.hpp"
#include "verify/referee/referee.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr int kMostEmptyCells = 9;
  proof::Checker checker;
  std::istringstream text(std::string(data, data + size));
  try {
    for (std::string line; std::getline(text, line);) checker.read(line);
    checker.finish();
  } catch (const proof::Flaw&) {
    return 0;
  } catch (const proof::NotAProof&) {
    return 0;
  }
  const auto& [game, board, to_move, result] = *checker.claim();
  if (std::ranges::count(board, '.') > kMostEmptyCells) return 0;
  const int score =
      referee::Referee({game.width, game.height, game.depth, game.k, game.gravity, game.misere})
          .score({board, to_move});
  if (result != (score > 0 ? "win" : score < 0 ? "loss" : "draw")) std::abort();
  return 0;
}
