// What a player is told of a win on an open board: how long it takes, by what means, and a line.

#include <gtest/gtest.h>

#include <map>

#include "engine/engine.hpp"
#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

using By = ForcedWin::By;
const Request kWeakLine{.weak = true, .detail = Detail::line};

void expect_line_within_its_bound(const Board& board, const Solution& solution) {
  ASSERT_TRUE(solution.forced_win) << describe(board);
  Board end = board;
  for (const Move move : solution.line) end.play(move);
  EXPECT_LT(end.final_score().value_or(Score{0}), Score{0}) << describe(board);
  EXPECT_EQ(solution.line.size() % 2 == 1, solution.bounds.lower > Score{0}) << describe(board);
  EXPECT_LE(std::ssize(solution.line), solution.forced_win->plies) << describe(board);
}

TEST(WinningLine, SaysByWhatMeansItWins) {
  for (const char* game : {"gomoku", "gomoku,exact", "20x20,k=5"}) {
    const Notation notation{parse_game(game)};
    Engine solver(notation.rules, {.threads = 1, .memory = 16 << 20});
    for (const auto& [moves, by, plies] :
         {std::tuple{"h8 a1 i8 a3 j8 a5", By::fours, 3},
          {"h8 g8 i8 a3 j8 a5 k9 a7 k10 a9", By::fours, 5},
          {"h8 a1 i8 a15 j9 o1 j10 o15 j8", By::threes_and_fours, 4},
          {"h8 a1 i8 a15 j9 o1 j10 o15", By::threes_and_fours, 5}}) {
      const Board board = notation.parse(moves);
      const Solution solution = solver.solve(board, kWeakLine);
      ASSERT_NO_FATAL_FAILURE(expect_line_within_its_bound(board, solution));
      EXPECT_EQ(solution.forced_win->by, by) << game << ' ' << moves;
      EXPECT_GE(solution.forced_win->plies, plies) << game << ' ' << moves;
    }
  }
}

// The exact score is by the full search, which knows nothing of these lines.
TEST(WinningLine, NeverPromisesAQuickerWinThanThereIs_Slow) {
  for (const char* game : {"7x7,k=5", "8x7,k=5,exact", "8x8,k=5"}) {
    const Rules rules = parse_game(game);
    Engine solver(rules, {.threads = 1, .memory = 4 << 20});
    Engine full(rules, {.threads = 1, .memory = 16 << 20, .switched_off = {{"threats"}}});
    std::mt19937_64 random(1);
    std::map<By, int> seen;
    for (int round = 0; round < 600; ++round) {
      const Board board = board_after(rules, careful_random_play(rules, 20 + round % 12, random));
      const Solution solution = solver.solve(board, {.weak = true, .detail = Detail::winning_line});
      if (!solution.forced_win) continue;
      ++seen[solution.forced_win->by];
      expect_line_within_its_bound(board, solution);
      const Score score = full.solve(board, {.detail = Detail::score}).bounds.lower;
      ASSERT_EQ(score.outcome(), solution.bounds.lower.outcome()) << describe(board);
      ASSERT_LE(board.plies_to_end(score), solution.forced_win->plies) << describe(board);
    }
    EXPECT_GT(seen[By::fours], 10) << game;
    EXPECT_GT(seen[By::threes_and_fours], 10) << game;
  }
}

TEST(WinningLine, BoundsTheScoreOfASolveThatIsStopped_Slow) {
  const Board board = Notation{Rules::gomoku()}.parse("h8 a1 i9 j10");
  std::atomic<bool> stop = false;
  const auto stop_once_bounded = [&](const Progress& now) { stop = now.bounds.lower > Score{1}; };
  const Solution solution =
      Engine(board.rules(), {.threads = 1, .memory = 64 << 20})
          .solve(board,
                 {.detail = Detail::line, .interrupt = &stop, .on_progress = stop_once_bounded});
  ASSERT_TRUE(solution.stopped);
  ASSERT_NO_FATAL_FAILURE(expect_line_within_its_bound(board, solution));
  EXPECT_EQ(solution.forced_win->by, By::quiet_moves);
  EXPECT_EQ(board.plies_to_end(solution.bounds.lower), solution.forced_win->plies);
  EXPECT_EQ(solution.proved_move, solution.line.front());
}

TEST(WinningLine, KeepsItsOwnMovesBesideBestPlay) {
  const Board board = Notation{Rules::gomoku()}.parse("h8 g8 i8 a3 j8 a5 k9 a7 k10 a9");
  const Solution solution = Engine(board.rules(), {.threads = 1, .memory = 4 << 20})
                                .solve(board, {.detail = Detail::line});
  ASSERT_TRUE(solution.forced_win);
  EXPECT_EQ(solution.line.front(), solution.best);
  EXPECT_EQ(Notation{board.rules()}.move_names(solution.forced_win->line), "k8 l8 k11 k12 k7");
}

/// Every other move loses at a glance, so this takes no time.
TEST(Advice, IsTheOnlyDefenceWhereThereIsOne) {
  const Notation notation{Rules::gomoku()};
  Engine solver(notation.rules, {.threads = 1, .memory = 4 << 20});
  const auto advice_for = [&](const char* moves) {
    Job job;
    return solver.with_enough_stack(
        [&] { return solver.open_board()->advise(notation.parse(moves), job); });
  };
  EXPECT_EQ(notation.move_name(advice_for("h8 g8 i8 a3 j8 a5 k8").value().move), "l8");
  EXPECT_FALSE(advice_for("h8 a1 i8 a3 j8 a5 k8"));
}

TEST(Advice, ThatIsCalledAWinIsOne_Slow) {
  const Board board = Notation{Rules::gomoku()}.parse("h8 a1 i9 j10");
  Engine solver(board.rules(), {.threads = 1, .memory = 16 << 20});
  Job job;
  const auto advice =
      solver.with_enough_stack([&] { return solver.open_board()->advise(board, job); });
  ASSERT_TRUE(advice && advice->is_win);
  solver.clear();
  EXPECT_EQ(solver.solve(board.after(advice->move), {.weak = true}).bounds, Bounds::exactly({-1}));
}

}  // namespace
}  // namespace inarow::test
