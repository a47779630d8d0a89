#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Verify : public ShellTest {};

TEST_F(Verify, ChecksOneGame) {
  const Result result = run("inarow verify --game tictactoe");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr("ok     tictactoe: all 10,956 positions"),
                                HasSubstr("published counts"), HasSubstr("all agree")));
}

TEST_F(Verify, MoreRoundsCheckMore_Slow) {
  const auto checked = [&](const std::string& rounds) {
    const Json answer = Json::parse(
        run("inarow verify --game 6,4,4,gravity --json --algorithm best --rounds " + rounds).out);
    EXPECT_EQ(answer["mismatches"], 0);
    return answer["checked"].get<int>();
  };
  EXPECT_GT(checked("2"), checked("1") * 3 / 2);
}

TEST_F(Verify, ShowsEachWrongLabelWithACommandThatRepeatsIt_Slow) {
  write("labels",
        "# game connect4\n1413112 5\n226744515337 6\n4343434 loss\n44 \n226744515337 draw\n");
  const Result result = run("inarow verify --input labels");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("The score of 226744515337 is 7, but labels:3 says 6"),
                    HasSubstr("is win, but labels:6 says draw"),
                    HasSubstr("Checked 4 answers; 2 did not agree. 1 position without")));

  write("labels", "b2,a2 1\nstart 0\n");
  const Json answer = Json::parse(run("inarow verify --input labels --json").out);
  EXPECT_EQ(answer["checked"], 2);
  EXPECT_EQ(answer["mismatches"], 1);
  const Result again = run(answer["details"][0]["command"].get<std::string>() + " --json");
  EXPECT_EQ(Json::parse(again.out)["score"], 2);
  EXPECT_EQ(run("inarow verify --input labels --weak").status, 0);
}

TEST_F(Verify, NeverPassesAFileThatItCouldNotCheck) {
  write("bad", "b2,b2 0\nb2,a2 1\n");
  const Result bad = run("inarow verify --input bad");
  EXPECT_EQ(bad.status, 2);
  EXPECT_THAT(bad.err, HasSubstr("bad:1: b2,b2: move 2"));
  EXPECT_THAT(bad.out, HasSubstr("1 did not agree"));
  EXPECT_EQ(run("echo b2 | inarow verify --input -").status, 2);
  EXPECT_EQ(run("inarow verify --input /dev/null").status, 2);
  EXPECT_EQ(
      run("echo start 1 | inarow verify --game 9,7,4,gravity --input - --time-limit 0.05").status,
      3);
}

}  // namespace
}  // namespace inarow::test
