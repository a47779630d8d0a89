#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Review : public ShellTest {};

TEST_F(Review, SaysWhereTheResultChanged) {
  // An edge loses against the centre, and the edge opposite lets the win go.
  const Result result = run("inarow review b2 a2 c2");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("On ply 2: O's a2 turned a draw into a loss"));
  EXPECT_THAT(result.out, HasSubstr("On ply 3: X's c2 turned a win into a draw"));
  const Json moves = Json::parse(run("inarow review b2 a2 c2 --json").out)["moves"];
  EXPECT_EQ(moves[0]["kept"], true);
  EXPECT_EQ(moves[2]["ply"], 3);
  EXPECT_EQ(moves[2]["result"], "win");
  EXPECT_EQ(moves[2]["kept"], false);
}

TEST_F(Review, GivesEachGameOfAFileItsLine) {
  const Result result =
      run("printf 'b2,a1\\nx../.../...\\nstart\\nb2,a2\\n' | inarow review --input -");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.lines(), ElementsAre("b2,a1 draw", HasSubstr("list of moves"), "start draw",
                                          HasSubstr("b2,a2 win # ply 2")));
}

TEST_F(Review, NeverStatesWhatItHasNotProved) {
  write("game.psq",
        "Piskvorky 15x15, 11:11, "
        "0\n8,8,0\n9,9,0\n9,8,0\n1,1,0\n10,8,0\n1,3,0\n11,8,0\n1,5,0\n12,8,0\n1,Freestyle\n");
  const Result result = run("inarow review --input game.psq --json --time-limit 0.05");
  EXPECT_EQ(result.status, 3);
  const Json moves = Json::parse(result.out)["moves"];
  ASSERT_EQ(moves.size(), 9);
  EXPECT_EQ(moves[0],
            Json::parse(R"({"ply":1,"move":"h8","result":"unknown","kept":null,"best":null})"));
  EXPECT_EQ(moves[8]["result"], "win");
  EXPECT_EQ(moves[8]["kept"], true);
  EXPECT_EQ(moves[8]["best"], moves[8]["move"]);
  EXPECT_THAT(run("inarow review --input game.psq --time-limit 0.05").out,
              HasSubstr("not judged in time"));
}

}  // namespace
}  // namespace inarow::test
