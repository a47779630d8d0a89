#include "verify/referee/referee.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace referee {
namespace {

TEST(Referee, FindsThePublishedPositionsOfTicTacToe) {
  const Referee judge({});
  const auto positions = judge.all_positions(judge.start());
  EXPECT_EQ(positions.size(), 5478);
  EXPECT_EQ(std::count_if(positions.begin(), positions.end(),
                          [&](const Position& each) { return judge.is_finished(each); }),
            958);
}

TEST(Referee, FindsThePublishedPositionsUnderGravity) {
  const Referee judge({.width = 4, .height = 4, .k = 4, .gravity = true});
  EXPECT_EQ(judge.all_positions(judge.start()).size(), 161029);
}

TEST(Referee, ScoresByDistance) {
  Referee judge({});
  EXPECT_EQ(judge.score(judge.start()), 0);
  EXPECT_EQ(judge.score({"xx.oo....", 'x'}), 3);
  EXPECT_EQ(judge.score({"xxxoo....", 'o'}), -3);
  EXPECT_EQ(Referee({.misere = true}).score({"xxxoo....", 'o'}), 3);
}

}  // namespace
}  // namespace referee
