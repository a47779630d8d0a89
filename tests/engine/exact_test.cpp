// The rule `exact`, under which a line that is longer than K is nothing.

#include <gmock/gmock.h>

#include <filesystem>

#include "core/games/placement/techniques.hpp"
#include "formats/file/position_file.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/overlines.hpp"
#include "tests/support/samples.hpp"

namespace inarow::test {
namespace {

TEST(Exact, SixInARowAreNothing) {
  const char* const moves = "a1 a3 b1 b3 c1 c3 e1 a5 f1 b5 d1";
  EXPECT_TRUE(Notation{parse_game("gomoku")}.parse(moves).is_finished());
  const Notation exact{parse_game("gomoku,exact")};
  EXPECT_FALSE(exact.parse(moves).is_finished());
  // A move that makes six one way and five another wins.
  EXPECT_TRUE(
      exact.parse("a1 h8 b1 h10 c1 h12 e1 j8 f1 j10 d2 j12 d3 l8 d4 l10 d5 l12 d1").is_finished());
}

TEST(Exact, IsOnlyForFlatBoardsWithoutGravityOrMisere) {
  for (const char* game : {"connect4,exact", "qubic,exact", "5x5,k=4,misere,exact"})
    EXPECT_THROW(parse_game(game), InputError) << game;
}

TEST(Exact, AgreesWithAnotherMinimaxOnOneThreadAndOnMany) {
  int checked = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(INAROW_SOURCE "/tests/samples/gomoku")) {
    for (const int threads : {1, 4}) {
      PositionFile file(entry.path(), {});
      Solver solver(file.notation().rules, {.threads = threads, .memory = 1 << 20});
      for (; const auto record = file.next(); ++checked) {
        ASSERT_EQ(solver.solve(record->board.value()).bounds,
                  Bounds::exactly(record->labels.at(0).score))
            << record->place;
      }
    }
  }
  EXPECT_EQ(checked, 900);
}

class Overlines : public testing::TestWithParam<Sample> {
 protected:
  Rules rules_ = parse_game(GetParam().game);
};

TEST_P(Overlines, EachTechniqueAgreesWithTheRefereeAloneAndLeftOut) {
  const auto cases =
      cases_with_overlines(rules_, is_thorough() ? 20'000 : 600, GetParam().empty_cells);
  for (const TechniqueInfo& technique : PlacementTechniques::kAll) {
    for (const bool is_alone : {true, false}) {
      std::vector<std::string_view> off;
      for (const TechniqueInfo& each : PlacementTechniques::kAll) {
        if ((each.name == technique.name) != is_alone) off.push_back(each.name);
      }
      Engine solver(rules_, {"best", 1, 64 << 10, off});
      for (const Case& each : cases) {
        const Solution solution = solver.solve(each.board);
        ASSERT_EQ(solution.bounds, Bounds::exactly(each.score))
            << technique.name << ' ' << describe(each.board);
        ASSERT_EQ(solution.best, each.best_moves().front()) << describe(each.board);
      }
    }
  }
}

TEST_P(Overlines, EveryRungAgreesWithTheReferee) {
  const Findings findings = audit_cases(cases_with_overlines(rules_, 100, 6), Depth::shallow, {});
  EXPECT_THAT(findings.mismatches, testing::IsEmpty());
  EXPECT_GT(findings.checked, 1000);
}

// The referee's boards are too full for long wins, or for threads to have any work.
TEST_P(Overlines, BestAgreesWithTheTableRungFurtherFromTheEnd) {
  Solver table(rules_, {Algorithm::table, 1, 16 << 20});
  Solver best(rules_, {Algorithm::best, 3, 1 << 20});
  std::mt19937_64 random(1);
  for (int round = 0; round < (is_thorough() ? 3000 : 40); ++round) {
    const Board board = board_with_overlines(rules_, 13, random);
    const Score score = table.solve(board, {.detail = Detail::score}).bounds.lower;
    ASSERT_EQ(best.solve(board, {.weak = true}).bounds.lower.outcome(), score.outcome())
        << describe(board);
    ASSERT_EQ(best.solve(board).bounds, Bounds::exactly(score)) << describe(board);
  }
}

INSTANTIATE_TEST_SUITE_P(Slow, Overlines,
                         testing::Values(Sample{"7x3,k=3,exact", 8}, Sample{"7x6,k=4,exact", 8},
                                         Sample{"9x8,k=5,exact", 8}),
                         name_of_game);

}  // namespace
}  // namespace inarow::test
