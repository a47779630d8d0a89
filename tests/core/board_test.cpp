#include "inarow/board.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/geometry.hpp"
#include "formats/game_spec.hpp"
#include "inarow/errors.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

TEST(Geometry, HasThePublishedLinesAndSymmetries) {
  EXPECT_EQ(lines_of(Rules::tictactoe()).size(), 8);
  EXPECT_EQ(lines_of(Rules::connect4()).size(), 69);
  EXPECT_EQ(lines_of(Rules::qubic()).size(), 76);
  EXPECT_EQ(symmetries_of(Rules::tictactoe()).size(), 8);
  EXPECT_EQ(symmetries_of(parse_game("4x3,k=3")).size(), 4);
  EXPECT_EQ(symmetries_of(parse_game("4x4,k=4,gravity")).size(), 2);
}

TEST(Board, AcceptsExactlyTheReachableBoardsOfTicTacToe) {
  const Rules rules = Rules::tictactoe();
  std::set<std::string> reachable;
  for (const char first : {'x', 'o'}) {
    for (const Case& each : whole_game(rules, first)) reachable.insert(describe(each.board));
  }
  std::set<std::string> accepted;
  std::vector<Stone> cells(9);
  for (int number = 0; number < 19'683; ++number) {
    for (int cell = 0, rest = number; cell < 9; ++cell, rest /= 3) {
      cells[cell] = static_cast<Stone>(rest % 3);
    }
    for (const Stone side : {Stone::x, Stone::o}) {
      try {
        accepted.insert(describe(Board::from_cells(rules, cells, side)));
      } catch (const InputError&) {
        continue;
      }
    }
  }
  EXPECT_EQ(accepted, reachable);
}

TEST(Board, TurnsScoresIntoDistancesOnOddAndEvenBoards) {
  EXPECT_EQ(Board(Rules::connect4()).plies_to_end({1}), 41);
  EXPECT_EQ(Board(Rules::connect4()).plies_to_end({-1}), 42);
  EXPECT_EQ(Board(parse_game("9x5,k=4,gravity")).plies_to_end({3}), 41);
  EXPECT_EQ(Board(parse_game("9x5,k=4,gravity")).plies_to_end({-1}), 44);
  EXPECT_EQ(Board(parse_game("4x3,k=3,misere")).plies_to_end({-1}), 11);
}

TEST(Board, IsUnchangedByAnIllegalMove) {
  Board board(Rules::connect4());
  for (const int cell : {-1, 0, 42}) EXPECT_THROW(board.play({cell}), InputError);
  EXPECT_EQ(board, Board(Rules::connect4()));
}

}  // namespace
}  // namespace inarow::test
