#include "engine/engine.hpp"

#include <gtest/gtest.h>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

std::uint64_t nodes_of_empty_tictactoe(Algorithm algorithm) {
  return Solver(Rules::tictactoe(), {algorithm}).solve(Board(Rules::tictactoe())).nodes;
}

TEST(Ladder, VisitsThePublishedNumbersOfNodes) {
  EXPECT_EQ(nodes_of_empty_tictactoe(Algorithm::minimax), 549'946);
  EXPECT_EQ(nodes_of_empty_tictactoe(Algorithm::alphabeta), 20'866);
  EXPECT_LT(nodes_of_empty_tictactoe(Algorithm::best), 300);
}

TEST(Ladder, ParallelMinimaxAddsNoWork) {
  const Board board(Rules::tictactoe());
  EXPECT_EQ(Engine(board.rules(), {"parallel_minimax", 3}).solve(board).nodes, 549'946);
  EXPECT_EQ(Engine(board.rules(), {"parallel_alphabeta", 1}).solve(board).nodes, 20'866);
}

TEST(Ladder, ParallelSplitsEvenTicTacToeBelowTheRoot) {
  Solver solver(Rules::tictactoe(), {Algorithm::parallel, 2});
  const Solution solution = solver.solve(Board(Rules::tictactoe()), {.profile = true});
  EXPECT_GT(solution.profile->spans.size(), 10);
}

TEST(Solver, AConstantShapeAndItsRunTimeTwinVisitTheSameNodes_Slow) {
  const Board board = Notation{Rules::connect4()}.parse("1413112");
  Engine constant(board.rules(), {"best", 1, 4 << 20});
  Engine twin(board.rules(), {"best", 1, 4 << 20, std::vector<std::string_view>()});
  EXPECT_EQ(constant.solve(board).nodes, twin.solve(board).nodes);
}

TEST(Solver, IsAsColdAfterClearAsWhenNew) {
  const Board board(parse_game("6x4,k=4,gravity"));
  for (const Algorithm algorithm : {Algorithm::table, Algorithm::best}) {
    Solver solver(board.rules(), {algorithm, 1, 3'000'000});
    const std::uint64_t cold = solver.solve(board).nodes;
    EXPECT_LT(solver.solve(board).nodes, cold);
    solver.clear();
    EXPECT_EQ(solver.solve(board).nodes, cold);
  }
}

TEST(Solver, ThreadsAgreeOnPositionsLargeEnoughToShare_Slow) {
  const Notation notation{parse_game("6x5,k=4,gravity")};
  Solver alone(notation.rules, {.threads = 1});
  for (const int threads : {2, 8}) {
    for (const char* position : {"start", "1", "2", "16", "34", "331", "1122"}) {
      const Board board = notation.parse(position);
      const Solution expected = alone.solve(board);
      const Solution shared =
          Solver(notation.rules, {Algorithm::best, threads, 1 << 20}).solve(board);
      EXPECT_EQ(shared.bounds, expected.bounds) << position;
      EXPECT_EQ(shared.best, expected.best) << position;
    }
  }
}

TEST(Solver, AStoppedSearchClaimsAndStoresOnlyWhatIsProved) {
  const Board board(parse_game("6x4,k=4,gravity"));
  for (const Algorithm algorithm : {Algorithm::table, Algorithm::parallel, Algorithm::best}) {
    for (const int threads : {1, 4}) {
      Solver solver(board.rules(), {algorithm, threads});
      int stops = 0;
      for (double seconds = 0;; seconds = 1.5 * seconds + 1e-5, ++stops) {
        const Solution solution = solver.solve(board, {.time_limit = seconds});
        ASSERT_EQ(solution.bounds.clamp(Score{-1}), Score{-1});
        if (solution.stopped) continue;
        EXPECT_TRUE(solution.bounds.is_exact());
        break;
      }
      EXPECT_GT(stops, 0);
    }
  }
}

TEST(Solver, StopsOnAnInterruptSetFromItsProgressReport) {
  const Board board(parse_game("10x7,k=4,gravity"));
  std::atomic<bool> interrupt = false;
  Progress seen;
  const Solution solution =
      Solver(board.rules(), {.threads = 2, .memory = 1 << 20})
          .solve(board, {.interrupt = &interrupt, .on_progress = [&](const Progress& progress) {
                           seen = progress;
                           interrupt = true;
                         }});
  EXPECT_TRUE(solution.stopped);
  EXPECT_FALSE(solution.bounds.is_exact());
  EXPECT_FALSE(solution.best);
  EXPECT_GT(seen.nodes, 0);
}

TEST(Solver, AProfileAccountsForEveryNodeAndChangesNone) {
  const Board board(parse_game("4x4,k=3,gravity"));
  for (const Algorithm algorithm : {Algorithm::alphabeta, Algorithm::table, Algorithm::best}) {
    const Solution plain = Solver(board.rules(), {algorithm, 1}).solve(board);
    const Solution profiled = Solver(board.rules(), {algorithm, 1}).solve(board, {.profile = true});
    PlyProfile total;
    for (const PlyProfile& ply : profiled.profile->plies) total += ply;
    EXPECT_EQ(profiled.nodes, plain.nodes);
    EXPECT_EQ(total.nodes, plain.nodes);
    EXPECT_EQ(profiled.profile->threads.at(0).nodes, plain.nodes);
  }
}

TEST(Solver, AProfileHasTheCutOffsOfSharedNodes_Slow) {
  const Board board(parse_game("6x6,k=4,gravity"));
  const Board small(parse_game("4x4,k=3"));
  for (const auto& [start, algorithm] :
       {std::pair{board, Algorithm::best}, {small, Algorithm::parallel}}) {
    const Solution solution = Solver(start.rules(), {algorithm, 2, 8 << 20})
                                  .solve(start, {true, Detail::score, {}, nullptr, {}, true});
    // Each move of the loser's, up to symmetry, is refuted.
    const int ply = solution.bounds.lower < Score{0} ? 1 : 2;
    EXPECT_GE(solution.profile->plies[ply].cut_offs, 3) << name_of(algorithm);
  }
}

TEST(Solver, RefusesWhatItCannotDo) {
  EXPECT_THROW(Solver(Rules::tictactoe(), {.threads = -1}), InputError);
  EXPECT_THROW(Solver(Rules::tictactoe(), {.memory = 8}), InputError);
  EXPECT_THROW(Solver({.width = 12, .height = 11, .misere = true}), InputError);
  EXPECT_THROW(Solver({.width = 21, .height = 20}), InputError);
  EXPECT_THROW(Solver(Rules::connect4(), {.memory = std::size_t{1} << 60}), LimitError);
  EXPECT_THROW(Solver(Rules::tictactoe()).solve(Board(Rules::connect4())), InputError);
}

}  // namespace
}  // namespace inarow::test
