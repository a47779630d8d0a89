// The one suite that every game and every rung must pass against the referee.

#include <gmock/gmock.h>

#include "engine/engine.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

void expect_every_rung_conforms(const std::vector<Case>& cases) {
  const Findings findings = audit_cases(cases, Depth::shallow, {});
  EXPECT_THAT(findings.mismatches, testing::IsEmpty());
  EXPECT_GE(findings.checked, 12 * cases.size());
}

class WholeGame : public testing::TestWithParam<const char*> {};

TEST_P(WholeGame, EveryRungAgreesWithTheRefereeWhoeverBegan) {
  const Rules rules = parse_game(GetParam());
  std::vector<Case> cases = whole_game(rules, 'x');
  for (Case& each : whole_game(rules, 'o')) cases.push_back(std::move(each));
  expect_every_rung_conforms(cases);
}

INSTANTIATE_TEST_SUITE_P(Quick, WholeGame,
                         testing::Values("tictactoe", "3x3,k=2", "3x3,k=2,misere", "4x2,k=3",
                                         "2x4,k=3", "1x1,k=1", "3x2,k=1", "3x2,k=1,misere",
                                         "2x3,k=4", "8x1,k=3", "2x2x2,k=2", "3x4,k=3,gravity",
                                         "3x3,k=2,gravity", "3x2,k=1,gravity", "1x9,k=2,gravity",
                                         "8x1,k=3,gravity", "3x3,k=4,gravity", "8x1,k=2,exact",
                                         "3x2,k=1,exact"),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(Slow, WholeGame,
                         testing::Values("3x3,k=3,misere", "4x3,k=3,gravity",
                                         "4x3,k=3,gravity,misere", "3x2x2,k=3,gravity,misere",
                                         "2x3x2,k=3,gravity", "5x2,k=3,exact"),
                         name_of_game);

class RandomPositions : public testing::TestWithParam<Sample> {};

TEST_P(RandomPositions, EveryRungAgreesWithTheReferee) {
  const Rules rules = parse_game(GetParam().game);
  std::vector<Case> cases = random_cases(rules, 40, GetParam().empty_cells);
  for (Case& each : random_cases(rules, 40, 5)) cases.push_back(std::move(each));
  expect_every_rung_conforms(cases);
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomPositions,
                         testing::Values(Sample{"5x5,k=4,misere", 8}, Sample{"10x10,k=7", 7},
                                         Sample{"4x4x2,k=4", 8}, Sample{"connect4", 14},
                                         Sample{"12x8,k=5,gravity", 10},
                                         Sample{"4x4x2,k=4,gravity", 10}),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(
    Slow, RandomPositions,
    testing::Values(Sample{"4x4,k=4", 9}, Sample{"5x5,k=4", 9}, Sample{"8x8,k=6", 7},
                    Sample{"5x5x3,k=5", 7}, Sample{"6x7,k=4,gravity", 14},
                    Sample{"7x5,k=4,gravity", 13}, Sample{"8x7,k=5,gravity", 12},
                    Sample{"9x5,k=4,gravity", 12}, Sample{"10x6,k=5,gravity", 11},
                    Sample{"11x9,k=6,gravity", 10}, Sample{"26x3,k=5,gravity", 8},
                    Sample{"4x20,k=4,gravity", 16}, Sample{"16x8,k=7,gravity", 8},
                    Sample{"7x6,k=4,gravity,misere", 12}),
    name_of_game);

/// The referee's positions are too small to be shared, so this takes the `table` rung's word.
TEST(SharedSearch, UnderGravitySplitsBetweenThreadsAndKeepsEveryScore_Slow) {
  const Rules rules = parse_game("7x4,k=4,gravity");
  Solver table(rules, {Algorithm::table, 1, 64 << 20});
  std::mt19937_64 random(1);
  int shared = 0;
  for (int index = 0; index < 12; ++index) {
    const Board board = board_after(rules, careful_random_play(rules, 2 + index % 2, random));
    const Solution found =
        Solver(rules, {Algorithm::best, 4, 1 << 20}).solve(board, {.profile = true});
    const Solution expected = table.solve(board);
    ASSERT_EQ(found.bounds, expected.bounds) << describe(board);
    ASSERT_EQ(found.best, expected.best) << describe(board);
    shared += found.profile->threads.size() > 1 ? 1 : 0;
  }
  EXPECT_GE(shared, 4);
}

TEST(Analysis, GivesTheRefereesScoreForEveryMove) {
  for (const char* game : {"tictactoe", "4x3,k=3,gravity", "3x3,k=3,misere"}) {
    const Rules rules = parse_game(game);
    referee::Referee judge(referee_game(rules));
    for (const Algorithm algorithm : {Algorithm::alphabeta, Algorithm::best}) {
      Solver solver(rules, {algorithm, 1});
      for (const auto& position : judge.all_positions(judge.start())) {
        const Board board = board_of(rules, position);
        const Solution analysis = solver.analyze(board);
        ASSERT_EQ(analysis.bounds, Bounds::exactly({judge.score(position)})) << describe(board);
        ASSERT_EQ(analysis.best, solver.solve(board).best) << describe(board);
        ASSERT_EQ(analysis.moves.size(), judge.moves(position).size());
        for (const auto& [move, bounds] : analysis.moves) {
          const int score = -judge.score(referee::Referee::play(position, move.cell));
          ASSERT_EQ(bounds, Bounds::exactly({score})) << describe(board);
        }
      }
    }
  }
}

TEST(BestPlay, EndsWhenAndHowTheScoreSays) {
  for (const char* game : {"tictactoe", "4x3,k=3,gravity", "3x3,k=3,misere", "4x2,k=3,misere"}) {
    const Rules rules = parse_game(game);
    Solver solver(rules, {.threads = 1});
    for (const auto& [board, score, moves] : whole_game(rules)) {
      const Solution solution = solver.solve(board, {.detail = Detail::line});
      Board end = board;
      for (const Move move : solution.line) end.play(move);
      ASSERT_EQ(std::ssize(solution.line), board.plies_to_end(score)) << describe(board);
      ASSERT_EQ(end.final_score(), solution.line.size() % 2 == 0 ? score : -score)
          << describe(board);
    }
  }
}

}  // namespace
}  // namespace inarow::test
