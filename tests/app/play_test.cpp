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

TEST_F(Play, FollowsAStoredWinToTheEndHoweverShortItsTime_Slow) {
  ASSERT_EQ(run("inarow solve --game 6x5,k=4 --weak --store won.store").status, 0);
  const std::string text =
      transcript("--game 6x5,k=4 --store won.store --as none --time-limit 0", "");
  EXPECT_THAT(text, AllOf(EndsWith("X wins.\n"),
                          testing::Not(testing::ContainsRegex("X plays .., an estimate"))));
}

TEST_F(Play, AProofAnswersEveryMoveAndSaysWhy) {
  ASSERT_EQ(run("inarow prove b2 a2 --output win.proof").status, 0);
  EXPECT_THAT(transcript("--proof win.proof", "a1 undo c1 a1 b1 c2 b3 c3 a3"),
              AllOf(HasSubstr("is a win for X"), HasSubstr(", from the proof.\n"),
                    HasSubstr("An answer settles it"), HasSubstr("X wins.\n")));
  ASSERT_EQ(run("inarow prove --game 4x4,k=4,gravity --output draw.proof").status, 0);
  EXPECT_THAT(transcript("--proof draw.proof --as none", ""),
              AllOf(HasSubstr("A pairing settles it"), testing::ContainsRegex("Pairs: ..-.."),
                    EndsWith("The game is a draw.\n")));
}

TEST_F(Play, AProofNamesTheThreatsOfThePosition) {
  for (const auto& [position, options, sentence] :
       {std::tuple{"--game connect4 46273", "",
                   "X threatens to complete a line in column 1 (row 1) and column 5 (row 1), and O "
                   "can block only one."},
        {"--game connect4 46273", "--zero-based", "in column 0 (row 1) and column 4 (row 1)"},
        {"b2 a2 a3", "",
         "X threatens to complete a line at c1, so O must block there. X then answers at "},
        {"--game gomoku h8 a1 i8 a15 j8", "", "X is ready to make a double threat at "},
        {"--game connect4 ........................xxx....oxo..o.xoxo", "",
         "or column 7 (row 3), once the cells below are filled. O loses at once by 7."}}) {
    ASSERT_EQ(run(std::string("inarow prove --threads 1 --output won.proof ") + position).status,
              0);
    EXPECT_THAT(transcript(std::string("--proof won.proof ") + options, ""), HasSubstr(sentence));
  }
}

TEST_F(Play, RefusesAProofThatItCannotPlay) {
  ASSERT_EQ(run("inarow prove b2 a2 --output win.proof && sed 12d win.proof >damaged").status, 0);
  for (const auto& [options, cause] : {std::pair{"--proof win.proof --as x", "give --as o"},
                                       {"--proof win.proof --as both", "no side to play"},
                                       {"--proof win.proof --game connect4", "--game says"},
                                       {"--proof win.proof b2", "excludes"},
                                       {"--proof damaged", "cannot be played: damaged:"},
                                       {"--proof missing", "cannot read missing"}}) {
    const Result result = run(std::string("inarow play ") + options);
    EXPECT_EQ(result.status, 2) << options;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace inarow::test
