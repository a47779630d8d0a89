// Boards that just fit a word, just fill one, and just pass one.

#include <gmock/gmock.h>

#include <set>

#include "formats/game_spec.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

class WordEdges : public testing::TestWithParam<const char*> {
 protected:
  /// With each kind of play, and k of 1, 2, each side and more than any side.
  static std::vector<Rules> games() {
    Rules rules = parse_game(GetParam() + std::string(",k=1"));
    const int longest = std::max({rules.width, rules.height, rules.depth});
    std::vector<Rules> all;
    for (const int k : std::set{1, 2, rules.width, rules.height, rules.depth, longest + 1}) {
      for (int kind = 0; kind < (rules.cells() > Rules::kMaxCellsWithGravityOrMisere ? 1 : 4);
           ++kind) {
        all.push_back({rules.width, rules.height, rules.depth, k, kind % 2 == 1, kind / 2 == 1});
      }
    }
    return all;
  }
};

TEST_P(WordEdges, EveryBackendAgreesWithTheRefereeNearTheEnd_Slow) {
  for (const Rules& rules : games()) {
    const std::vector<Case> cases = random_cases(rules, 4, 5);
    for (const AlgorithmInfo& algorithm : algorithms()) {
      Engine solver(rules, {algorithm.name, 1, 64 << 10});
      for (const Case& each : cases) {
        ASSERT_EQ(solver.solve(each.board, {.detail = Detail::score}).bounds,
                  Bounds::exactly(each.score))
            << algorithm.name << ' ' << describe(each.board);
      }
    }
  }
}

/// What follows from the rules alone, for the empty board.
std::optional<Score> plain_score(const Rules& rules) {
  const int cells = rules.cells();
  const int longest = std::max({rules.width, rules.height, rules.depth});
  if (rules.k == 1) return rules.misere ? -Score::win_in(1, cells) : Score::win_in(1, cells);
  if (rules.k > longest || rules.k == cells) return Score{0};
  if (rules.k > 2 || rules.misere) return std::nullopt;
  const bool is_one_column = rules.gravity && rules.height == cells;
  return is_one_column ? Score{0} : Score::win_in(3, cells);
}

TEST_P(WordEdges, TheTunedBackendsScoreTheEmptyBoard_Slow) {
  for (const Rules& rules : games()) {
    const auto score = plain_score(rules);
    // The general search has no rule that sees a draw by one long line.
    if (!score || (rules.k == rules.cells() && rules.misere)) continue;
    for (const Algorithm algorithm : {Algorithm::best, Algorithm::dfpn}) {
      Solver solver(rules, {algorithm, 1, 1 << 20});
      for (const bool weak : {true, false}) {
        const Score expected = weak ? Score{static_cast<int>(score->outcome())} : *score;
        ASSERT_EQ(solver.solve(Board(rules), {weak, Detail::score}).bounds,
                  Bounds::exactly(expected))
            << name_of(algorithm) << ' ' << spec_of(rules);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Shapes, WordEdges,
                         testing::Values("1x63", "1x64", "1x65", "1x127", "1x128", "1x1x63",
                                         "1x1x64", "1x1x65", "1x1x127", "1x1x128", "9x7", "7x9",
                                         "21x3", "8x8", "2x32", "16x4", "4x4x4", "13x5", "5x13",
                                         "16x8", "8x16", "2x64", "8x4x4", "8x7", "16x7", "2x63",
                                         "1x129", "3x43", "15x15", "1x255", "1x256", "16x16",
                                         "8x8x4", "1x257", "20x20", "1x400"),
                         name_of_game);

}  // namespace
}  // namespace inarow::test
