#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

class Play : public ShellTest {
 protected:
  std::string transcript(const std::string& options, const std::string& typed) {
    const Result result = run("printf '%s\\n' " + typed + " | inarow play --seed 1 " + options);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
  }
};

TEST_F(Play, ThePerfectLevelDrawsWithItself) {
  EXPECT_THAT(transcript("--as none", ""), EndsWith("The game is a draw.\n"));
}

TEST_F(Play, TwoPeoplePlayToAWinAndNoFurther) {
  EXPECT_THAT(transcript("--as both", "1 b2 2 B1 3 9 undo hint"),
              AllOf(HasSubstr("X wins.\n"), HasSubstr("The game is over.\n"),
                    HasSubstr("Hint: c3, for a win in 1 ply")));
}

TEST_F(Play, TheComputerAnswersAndUndoTakesBackBothMoves) {
  const std::string text = transcript("", "undo a3 a3 z9 '' undo b2 quit a1");
  EXPECT_THAT(
      text, AllOf(HasSubstr("no move to undo"), HasSubstr("O plays b2."), HasSubstr("a3 is taken"),
                  HasSubstr("off the board"), HasSubstr("one word"), HasSubstr("  2  . x .\n")));
}

TEST_F(Play, SaysWhenItsMoveIsAnEstimate) {
  const std::string options = "--game 11x9,k=4,gravity --as o --time-limit 0.05 --memory 1M";
  EXPECT_THAT(transcript(options, "quit"), HasSubstr("an estimate"));
  EXPECT_THAT(transcript(options + " --level 2", "quit"),
              testing::ContainsRegex("X plays [0-9]+\\.\n"));
  EXPECT_EQ(run("inarow play --as z").status, 2);
}

}  // namespace
}  // namespace inarow::test
