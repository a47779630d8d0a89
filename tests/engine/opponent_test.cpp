#include "engine/opponent.hpp"

#include <gmock/gmock.h>

#include <set>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

/// Plays every line of the person's, and returns the number of games.
int play_every_line(Engine& solver, const Board& board, Stone person, int seed) {
  if (const auto score = board.final_score()) {
    EXPECT_LE(board.to_move() == person ? *score : -*score, Score{0}) << describe(board);
    return 1;
  }
  if (board.to_move() != person) {
    return play_every_line(solver, board.after(perfect_move(solver, board, seed, {}).move), person,
                           seed);
  }
  int games = 0;
  for (const Move move : board.moves())
    games += play_every_line(solver, board.after(move), person, seed);
  return games;
}

TEST(PerfectLevel, NeverLosesTicTacToe) {
  Engine solver(Rules::tictactoe(), {.threads = 1});
  for (int seed = 0; seed < 6; ++seed) {
    EXPECT_GT(play_every_line(solver, Board(Rules::tictactoe()), Stone::x, seed), 9 * 7);
    EXPECT_GT(play_every_line(solver, Board(Rules::tictactoe()), Stone::o, seed), 8 * 6);
  }
}

TEST(PerfectLevel, WinsSoonestAndResistsLongest) {
  for (const char* game : {"tictactoe", "3x3,k=3,misere", "3x4,k=3,gravity"}) {
    Engine solver(parse_game(game), {.threads = 1});
    for (const Case& each : whole_game(parse_game(game))) {
      if (each.board.is_finished()) continue;
      const Choice choice = perfect_move(solver, each.board, 1, {});
      ASSERT_EQ(choice.bounds, Bounds::exactly(each.score)) << describe(each.board);
      ASSERT_THAT(each.best_moves(), testing::Contains(choice.move)) << describe(each.board);
    }
  }
}

// After a corner, seven of the eight replies lose. After any other first move, four do.
TEST(PerfectLevel, OpensInACornerThatTheSeedChooses) {
  Engine solver(Rules::tictactoe(), {.threads = 1});
  std::set<int> openings;
  for (int seed = 0; seed < 40; ++seed) {
    const Move move = perfect_move(solver, Board(Rules::tictactoe()), seed, {}).move;
    EXPECT_EQ(perfect_move(solver, Board(Rules::tictactoe()), seed, {}).move, move);
    openings.insert(move.cell);
  }
  EXPECT_THAT(openings, testing::ElementsAre(0, 2, 6, 8));
}

TEST(PerfectLevel, OutOfTimeEstimatesAndStillBlocks) {
  const Notation notation{parse_game("11x9,k=4,gravity")};
  Engine solver(notation.rules, {.threads = 1, .memory = 1 << 20});
  const Choice choice = perfect_move(solver, notation.parse("1,6,1,11,1"), 0, {.time_limit = 0});
  EXPECT_TRUE(choice.is_estimate);
  EXPECT_EQ(notation.move_name(choice.move), "1");
}

TEST(PerfectLevel, BlocksOneOfTwoThreats) {
  const Notation notation{Rules::connect4()};
  Engine solver(notation.rules, {.threads = 1, .memory = 1 << 20});
  for (int seed = 0; seed < 8; ++seed) {
    EXPECT_THAT(notation.move_name(perfect_move(solver, notation.parse("46273"), seed, {}).move),
                testing::AnyOf("1", "5"));
  }
}

TEST(Lookahead, TakesTheCentreAmongEqualMoves) {
  const Notation notation{Rules::gomoku()};
  for (const int plies : {1, 2}) {
    for (int seed = 0; seed < 4; ++seed)
      EXPECT_EQ(notation.move_name(lookahead_move(Board(notation.rules), plies, seed, {}).move),
                "h8");
  }
}

TEST(Lookahead, IsPerfectWhereItSeesToTheEnd) {
  for (const char* game : {"tictactoe", "3x3,k=3,misere"}) {
    for (const Case& each : whole_game(parse_game(game))) {
      const int plies = each.board.plies_to_end(each.score);
      if (plies == 0 || plies > 5) continue;
      ASSERT_THAT(each.best_moves(),
                  testing::Contains(lookahead_move(each.board, plies, 1, {}).move))
          << describe(each.board);
    }
  }
}

TEST(Lookahead, SeesNoFurtherThanItsPlies) {
  const Notation notation{Rules::connect4()};
  const Board threatened = notation.parse("14141");
  EXPECT_NE(notation.move_name(lookahead_move(threatened, 1, 0, {}).move), "1");
  EXPECT_EQ(notation.move_name(lookahead_move(threatened, 2, 0, {}).move), "1");
}

}  // namespace
}  // namespace inarow::test
