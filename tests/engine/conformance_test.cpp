// The one suite that every game and every rung must pass against the referee.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "engine/solver.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/with_referee.hpp"

namespace inarow::test {
namespace {

constexpr std::size_t kRoomy = std::size_t{4} << 20;
constexpr std::size_t kAlwaysFull = 1024;

void expect_conforms(Solver& solver, const Case& expected, bool weak) {
  const Board& board = expected.board;
  const Solution solution = solver.solve(board, {.weak = weak});
  const Score score = weak ? Score{static_cast<int>(expected.score.outcome())} : expected.score;
  ASSERT_EQ(solution.bounds, Bounds::exactly(score)) << describe(board);
  ASSERT_EQ(solution.best.has_value(), !board.is_finished()) << describe(board);
  if (!solution.best) return;
  if (weak) {
    const Solution reply = solver.solve(board.after(*solution.best), {.weak = true});
    EXPECT_EQ(reply.bounds, Bounds::exactly(-score)) << describe(board);
  } else {
    const std::vector<Move> order = board.moves();
    const auto& best = expected.best_moves;
    EXPECT_EQ(*solution.best,
              *std::find_first_of(order.begin(), order.end(), best.begin(), best.end()))
        << describe(board);
  }
}

/// One solver takes all the cases as one batch, so each meets what the others left in the table.
void expect_all_conform(const std::vector<Case>& cases, const SolverOptions& options) {
  SCOPED_TRACE(testing::Message() << name_of(options.algorithm) << ", " << options.threads
                                  << " threads, " << options.memory << " bytes");
  Solver solver(cases.front().board.rules(), options);
  std::size_t next = 0;
  solver.run_batch([&]() -> Solver::BatchItem {
    if (next == cases.size() || testing::Test::HasFailure()) return nullptr;
    return [&, index = next++] {
      if (index % 3 == 0) expect_conforms(solver, cases[index], /*weak=*/true);
      expect_conforms(solver, cases[index], /*weak=*/false);
      return [] {};
    };
  });
}

void expect_every_rung_conforms(std::vector<Case> cases, int most_empty_for_minimax) {
  std::shuffle(cases.begin(), cases.end(), std::mt19937(1));
  for (const Algorithm algorithm : {Algorithm::parallel, Algorithm::best}) {
    for (const int threads : {1, 2, 8}) expect_all_conform(cases, {algorithm, threads, kRoomy});
    expect_all_conform(cases, {algorithm, 2, kAlwaysFull});
  }
  expect_all_conform(cases, {Algorithm::best, 1, 32 * kAlwaysFull});  // Just room for a near table.
  expect_all_conform(cases, {Algorithm::table, 1, kRoomy});
  expect_all_conform(cases, {Algorithm::table, 8, kAlwaysFull});
  expect_all_conform(cases, {Algorithm::alphabeta, 2, kRoomy});
  std::erase_if(
      cases, [&](const Case& each) { return each.board.empty_cells() > most_empty_for_minimax; });
  if (!cases.empty()) expect_all_conform(cases, {Algorithm::minimax, 2, kRoomy});
}

class WholeGame : public testing::TestWithParam<const char*> {};

TEST_P(WholeGame, EveryRungAgreesWithTheRefereeWhoeverBegan) {
  const Rules rules = parse_game(GetParam());
  std::vector<Case> cases = whole_game(rules, 'x');
  for (Case& each : whole_game(rules, 'o')) cases.push_back(std::move(each));
  expect_every_rung_conforms(std::move(cases), 9);
}

INSTANTIATE_TEST_SUITE_P(Small, WholeGame,
                         testing::Values("tictactoe", "3x3,k=3,misere", "3x3,k=2", "3x3,k=2,misere",
                                         "4x2,k=3", "2x4,k=3", "1x1,k=1", "3x2,k=1",
                                         "3x2,k=1,misere", "2x3,k=4", "8x1,k=3", "2x2x2,k=2",
                                         "4x3,k=3,gravity", "3x4,k=3,gravity", "3x3,k=2,gravity",
                                         "3x2,k=1,gravity", "1x9,k=2,gravity", "8x1,k=3,gravity",
                                         "3x3,k=4,gravity", "4x3,k=3,gravity,misere",
                                         "3x2x2,k=3,gravity,misere", "2x3x2,k=3,gravity"),
                         [](const auto& each) { return identifier(each.param); });

struct Sample {
  const char* game;
  int empty_cells;
};

void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.game; }

class RandomPositions : public testing::TestWithParam<Sample> {};

TEST_P(RandomPositions, EveryRungAgreesWithTheReferee) {
  const Rules rules = parse_game(GetParam().game);
  std::vector<Case> cases = random_cases(rules, 40, GetParam().empty_cells);
  for (Case& each : random_cases(rules, 40, 5)) cases.push_back(std::move(each));
  expect_every_rung_conforms(std::move(cases), 8);
}

INSTANTIATE_TEST_SUITE_P(
    Large, RandomPositions,
    testing::Values(Sample{"4x4,k=4", 9}, Sample{"5x5,k=4", 9}, Sample{"5x5,k=4,misere", 8},
                    Sample{"8x8,k=6", 7}, Sample{"10x10,k=7", 7}, Sample{"4x4x2,k=4", 8},
                    Sample{"5x5x3,k=5", 7}, Sample{"connect4", 14}, Sample{"6x7,k=4,gravity", 14},
                    Sample{"7x5,k=4,gravity", 13}, Sample{"8x7,k=5,gravity", 12},
                    Sample{"9x5,k=4,gravity", 12}, Sample{"10x6,k=5,gravity", 11},
                    Sample{"11x9,k=6,gravity", 10}, Sample{"12x8,k=5,gravity", 10},
                    Sample{"26x3,k=5,gravity", 8}, Sample{"4x20,k=4,gravity", 16},
                    Sample{"16x8,k=7,gravity", 8}, Sample{"7x6,k=4,gravity,misere", 12},
                    Sample{"4x4x2,k=4,gravity", 10}),
    [](const auto& each) { return identifier(each.param.game); });

TEST(Analysis, GivesTheRefereesScoreForEveryMove) {
  for (const char* game : {"tictactoe", "4x3,k=3,gravity", "3x3,k=3,misere"}) {
    const Rules rules = parse_game(game);
    referee::Referee judge = referee_for(rules);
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
    for (const auto& [board, score, best_moves] : whole_game(rules)) {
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
