#pragma once

#include <cstdlib>
#include <vector>

#include "tests/support/printing.hpp"

namespace inarow::test {

/// INAROW_THOROUGH=1 makes some tests take minutes, on many more positions.
inline bool is_thorough() {
  return std::getenv("INAROW_THOROUGH") != nullptr;  // NOLINT(concurrency-mt-unsafe)
}

/// Every position of a small board, or every position below some seeded ones of a large board.
struct GameSample {
  const char* game;
  int empty_cells = 0;

  friend std::ostream& operator<<(std::ostream& out, const GameSample& ground) {
    return out << ground.game;
  }
};

struct Scored {
  Board board;
  Score score;
};

inline std::vector<Scored> unfinished_positions(const Rules& rules, int empty_cells,
                                                std::size_t least = 30'000) {
  referee::Referee judge(referee_game(rules));
  std::vector<Scored> positions;
  for (int seed = 0; seed == 0 || (empty_cells > 0 && positions.size() < least); ++seed) {
    const auto root = empty_cells > 0 ? judge.random_position(empty_cells, seed) : judge.start();
    for (const auto& position : judge.all_positions(root)) {
      if (!judge.is_finished(position))
        positions.push_back({board_of(rules, position), {judge.score(position)}});
    }
  }
  return positions;
}

}  // namespace inarow::test
