// `--without`: any technique can be switched off, and no score depends on it.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

class Without : public ShellTest {};

TEST_F(Without, ChangesTheNodesAndNeverTheScore_Slow) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--game connect4 14131125", "follow_up,mirror"},
      {"--game 5x4,k=4,gravity --algorithm dfpn", "follow_up"},
      {"--game 10x6,k=4,gravity 8,2,4,7,10,2,5,5,3,6,9,10,7,5,9,2,2,9,1,3,4,3,4,4,6,8,7,10,10,7",
       "patterns"},
      {"--game 3x3x3,k=3,gravity", "fitted_order,killers"},
      {"--game 4x4,k=3,misere", "no_line"},
      {"--game 4x3,k=3,misere --algorithm dfpn", "no_line"},
      {"--game 5x5,k=4 --weak", "pairing"}};
  for (const auto& [position, names] : cases) {
    const auto solved = [&, &written = position](const std::string& off) {
      const Result result = run(fmt::format(
          "inarow solve --json --threads 1 --memory 16M {} --without {}", written, off));
      EXPECT_EQ(result.err, "");
      return nlohmann::json::parse(result.out);
    };
    const auto all = solved("none");
    const auto fewer = solved(names);
    EXPECT_EQ(fewer["score"], all["score"]) << position;
    EXPECT_NE(fewer["nodes"], all["nodes"]) << position;
  }
}

TEST_F(Without, StillGivesProofsThatHold_Slow) {
  for (const char* game : {"4x4,k=4", "5x4,k=4", "4x3,k=3", "4x4,k=4,gravity"}) {
    for (const char* names :
         {"pairing,potential", "zones,symmetry,domination", "forcing,counter_forcing,reply_pairing",
          "pairing,potential,forcing,counter_forcing,reply_pairing,domination,zones,symmetry,"
          "killers,"
          "other_attacks,follow_up,patterns,mirror"}) {
      const Result result = run(fmt::format(
          "inarow prove --game {} --without {} --output p && inarow check p", game, names));
      EXPECT_EQ(result.status, 0) << game << ' ' << names << ' ' << result.err;
    }
  }
}

TEST_F(Without, RefusesAnUnknownNameAndWarnsOfOneThatIsNotInUse) {
  const Result unknown = run("inarow solve --without follow_up,folow_up");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, testing::HasSubstr("--without: 'folow_up' is not one of"));
  EXPECT_EQ(run("inarow solve --without ,").status, 2);
  const Result unused = run("inarow solve --without follow_up");
  EXPECT_EQ(unused.status, 0);
  EXPECT_THAT(unused.err,
              testing::HasSubstr("does not use follow_up for tictactoe; it has no_line"));
}

}  // namespace
}  // namespace inarow::test
