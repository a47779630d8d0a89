#include <gmock/gmock.h>

#include "engine/families.hpp"
#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "tests/support/printing.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow::test {
namespace {

/// By the referee's scores: it keeps the result, takes a win of up to three plies by the shortest
/// way, and does not lose within two plies if another move would last longer.
void expect_purpose(const Case& known, Move best) {
  const Score score = std::ranges::find(known.moves, best, &MoveValue::move)->bounds.lower;
  const auto plies = [&](Score each) { return known.board.plies_to_end(each); };
  const std::string board = Notation::board_word(known.board);
  EXPECT_EQ(score.outcome(), known.score.outcome()) << board;
  if (known.score > Score{0} ? plies(known.score) <= 3 : plies(score) <= 2) {
    EXPECT_EQ(score, known.score) << board;
  }
}

TEST(WeakMoves, HaveAPurposeInEveryFamilyAndAlgorithm_Slow) {
  for (const Family& family : families()) {
    for (const Family::Example& example : family.examples) {
      const Rules rules = parse_game(example.game);
      const std::vector<Case> cases = random_cases(rules, 40, 7);
      for (const AlgorithmInfo& algorithm : algorithms()) {
        Engine solver(rules, {algorithm.name, 1, 1 << 20});
        for (const Case& known : cases) {
          SCOPED_TRACE(fmt::format("{} by {}", example.game, algorithm.name));
          expect_purpose(known, *solver.solve(known.board, {.weak = true}).best);
          expect_purpose(known, *solver.analyze(known.board, {.weak = true}).best);
        }
      }
    }
  }
}

/// The moves of both sides, by `best`, to the end of the game.
std::string weak_line(const char* game, const char* position) {
  const Notation notation{parse_game(game)};
  Engine solver(notation.rules, {.threads = 1, .memory = 16 << 20});
  std::vector<Move> line;
  for (Board board = notation.parse(position); !board.is_finished(); board.play(line.back()))
    line.push_back(*solver.solve(board, {.weak = true}).best);
  return notation.move_names(line);
}

TEST(WeakMoves, WinAtOnceAndBlock) {
  EXPECT_EQ(weak_line("gomoku", "h8 a1 i8 a3 j8 a5 k8 a7"), "g8");
  EXPECT_EQ(weak_line("gomoku", "h8 g8 i8 a3 j8 a5 k8 a7"), "l8");
  EXPECT_EQ(weak_line("gomoku", "h8 a1 i8 a3 j8 a5 k8"), "g8 l8");
  EXPECT_THAT(weak_line("connect4", "44335"), testing::AnyOf("2 6", "6 2"));
}

TEST(WeakMoves, GetOnWithAWin_Slow) {
  EXPECT_EQ(split(weak_line("gomoku", "h8 a1 i8 a3 j8 a5")).size(), 3);
  EXPECT_LT(split(weak_line("gomoku", "h8 a1 i9 j10")).size(), 20);
}

}  // namespace
}  // namespace inarow::test
