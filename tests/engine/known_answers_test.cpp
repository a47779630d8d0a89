// Answers from outside the project: public bug reports, published values and public test sets.

#include <gtest/gtest.h>

#include <filesystem>

#include "engine/engine.hpp"
#include "formats/file/position_file.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {
namespace {

Solution analyzed(const char* game, const char* position) {
  const Notation notation{parse_game(game)};
  return Solver(notation.rules, {.memory = 16 << 20}).analyze(notation.parse(position));
}

/// The scores of the moves, by column or by cell.
std::vector<int> move_scores(const char* game, const char* position) {
  const Rules rules = parse_game(game);
  std::vector<MoveValue> moves = analyzed(game, position).moves;
  const int period = rules.gravity ? rules.width : rules.cells();
  std::sort(moves.begin(), moves.end(), [&](const MoveValue& a, const MoveValue& b) {
    return a.move.cell % period < b.move.cell % period;
  });
  std::vector<int> scores(moves.size());
  std::transform(moves.begin(), moves.end(), scores.begin(),
                 [](const MoveValue& value) { return value.bounds.lower.value; });
  return scores;
}

using Scores = std::vector<int>;

TEST(ReportedFault, AWinOnTheLastCellIsNoDraw) {
  EXPECT_EQ(move_scores("tictactoe", "xoo/xox/.xo"), Scores{1});
  EXPECT_EQ(move_scores("connect4", "21113141657234567765432765432234567765432"), Scores{1});
}

TEST(ReportedFault, AnUprightLineEndsTheGame) {
  const Solution solution = analyzed("connect4", "4343434");
  EXPECT_EQ(solution.bounds, Bounds::exactly({-18}));
  EXPECT_FALSE(solution.best);
}

TEST(ReportedFault, TheQuickerWinIsWorthMore) {
  EXPECT_EQ(move_scores("tictactoe", ".x./.o./oxx"), (Scores{1, 2, 1, 1}));
}

TEST(ReportedFault, ADrawnGameBegunByOIsHeld) {
  EXPECT_EQ(move_scores("tictactoe", "o../.o./..x"), (Scores{-2, 0, -2, -2, 0, -2}));
}

TEST(ReportedFault, EveryColumnHasItsDistance_Slow) {
  EXPECT_EQ(move_scores("connect4", "1413112"), (Scores{-3, 2, 4, 5, 0, 4, 0}));
  EXPECT_EQ(move_scores("connect4", "226744515337"), (Scores{-1, 0, -1, 7, 6, -2, 0}));
}

TEST(ReportedFault, WidthAndHeightAreNotSwapped) {
  EXPECT_EQ(analyzed("6x4,k=4,gravity", "start").bounds, Bounds::exactly({-1}));
  EXPECT_EQ(analyzed("4x6,k=4,gravity", "start").bounds, Bounds::exactly({0}));
}

TEST(ReportedFault, FiveInARowCountAsFour) {
  EXPECT_EQ(analyzed("connect4", "11224455").bounds, Bounds::exactly({17}));
  EXPECT_EQ(analyzed("connect4", "112244553").bounds, Bounds::exactly({-17}));
}

TEST(ReportedFault, LinesInTheHighestBitsOfLargeBoardsCount) {
  EXPECT_EQ(analyzed("14x8,k=4,gravity", "14,1,13,1,12,1,11").bounds, Bounds::exactly({-53}));
  for (const char* game : {"14x8,k=4,gravity", "16x8,k=4,gravity"}) {
    const Notation notation{parse_game(game)};
    const Solution solution = Solver(notation.rules).solve(notation.parse("12,12,11,11"));
    EXPECT_EQ(solution.bounds, Bounds::exactly(Score::win_in(7, notation.rules.cells()))) << game;
  }
  const Notation cube{parse_game("5x5x5,k=5")};
  const Board board = cube.parse("a1:5 a1:1 b1:5 b1:1 c1:5 c1:1 d1:5 d1:1");
  EXPECT_EQ(Solver(cube.rules).solve(board).bounds, Bounds::exactly({59}));
}

struct PublishedValue {
  const char* game;
  Outcome for_first_player;
  int last_ply;
};

TEST(PublishedValues, OfEmptyBoards_Slow) {
  for (const auto& [game, outcome, last_ply] :
       {PublishedValue{"4x3,k=3", Outcome::win, 7}, PublishedValue{"4x4,k=3", Outcome::win, 5},
        PublishedValue{"4x4,k=4", Outcome::draw, 16},
        PublishedValue{"4x3,k=3,misere", Outcome::loss, 11},
        PublishedValue{"4x4,k=3,misere", Outcome::loss, 15},
        PublishedValue{"5x5,k=4,gravity", Outcome::draw, 25},
        PublishedValue{"6x4,k=4,gravity", Outcome::loss, 24},
        PublishedValue{"7x4,k=4,gravity", Outcome::draw, 28},
        PublishedValue{"4x8,k=4,gravity", Outcome::draw, 32},
        PublishedValue{"6x6,k=4,gravity", Outcome::loss, 36}}) {
    const Board board(parse_game(game));
    const Bounds bounds = Solver(board.rules()).solve(board, {.detail = Detail::score}).bounds;
    EXPECT_EQ(bounds.lower.outcome(), outcome) << game;
    EXPECT_EQ(board.plies_to_end(bounds.lower), last_ply) << game;
  }
}

class ReferenceData : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::is_directory(folder_)) GTEST_SKIP() << "no reference data in " << folder_;
  }

  void expect_scores(const std::filesystem::path& name, const NotationChoice& choice, int most) {
    PositionFile file(folder_ / name, choice);
    Solver solver(file.notation().rules, {.memory = 32 << 20});
    int checked = 0;
    for (auto record = file.next(); record && checked < most; record = file.next(), ++checked) {
      ASSERT_TRUE(record->board && record->labels.size() == 1)
          << record->place << ' ' << record->error;
      ASSERT_EQ(solver.solve(*record->board, {.detail = Detail::score}).bounds,
                Bounds::exactly(record->labels[0].score))
          << record->place;
    }
    EXPECT_GT(checked, 0) << name;
  }

  std::filesystem::path folder_ = INAROW_REFERENCE_DATA;
};

TEST_F(ReferenceData, TwelveGamesScoredByAnotherMinimax_Slow) {
  for (const auto& entry : std::filesystem::directory_iterator(folder_ / "referee")) {
    expect_scores(entry.path(), {}, 100'000);
  }
}

TEST_F(ReferenceData, PonsSets_Slow) {
  for (const char* set : {"Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"}) {
    expect_scores(std::string("connect4/7x6/") + set, {Rules::connect4()}, 1000);
  }
  expect_scores("connect4/7x6/Test_L1_R2", {Rules::connect4()}, 20);
}

TEST_F(ReferenceData, SteiningersSets_Slow) {
  for (const std::string size : {"9x5", "10x6"}) {
    for (const char* set : {"/endgame_L1.txt", "/midgame_L1.txt"}) {
      expect_scores("connect4/" + size + set, {parse_game(size + ",k=4,gravity"), true}, 300);
    }
  }
}

}  // namespace
}  // namespace inarow::test
