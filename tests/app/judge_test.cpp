#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "formats/notation.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Judge : public ShellTest {
 protected:
  static std::string example(const std::string& name) {
    return "python3 -B " INAROW_SOURCE "/examples/engines/" + name + ".py";
  }

  /// The JSON answer, with the exit status in it.
  Json judge(const std::string& engine, const std::string& options = "") {
    write("engine", engine);
    const Result result = run("inarow judge --json --engine 'bash engine' " + options);
    Json answer = Json::parse(result.out);
    answer["status"] = result.status;
    return answer;
  }

  static std::string always(const std::string& reply) {
    return "while read -r line; do echo '" + reply + "'; done";
  }

  static std::string our_best(const std::string& options) {
    return "inarow solve --threads 1 --json --input - " + options +
           R"sed( | sed -uE 's/.*"best":"([^"]*)".*/\1/')sed";
  }
};

TEST_F(Judge, PassesTheCorrectExampleOnEveryPosition) {
  const Json answer = judge(example("alphabeta"), "--strict");
  EXPECT_EQ(answer["status"], 0);
  EXPECT_EQ(answer["positions"], 4520);
  EXPECT_EQ(answer["optimal"], 4520);
  EXPECT_EQ(answer["counterexample"], nullptr);
  EXPECT_EQ(answer["as_x"]["beatable"], false);
  EXPECT_EQ(answer["as_o"]["beatable"], false);
  EXPECT_EQ(answer["per_ply"][2]["positions"], 72);
  EXPECT_EQ(answer["choice_matters"]["positions"], 3191);
}

TEST_F(Judge, BeatsTheRandomOpeningAsO) {
  const Json answer = judge(example("random_opening"));
  EXPECT_EQ(answer["status"], 1);
  EXPECT_EQ(answer["blunders"], answer["per_ply"][1]["blunders"]);
  EXPECT_EQ(answer["counterexample"]["moves"].size(), 1);
  EXPECT_EQ(answer["as_x"]["beatable"], false);
  std::string game;
  for (const Json& move : answer["as_o"]["game"]) game += move.get<std::string>();
  const Board end = Notation{}.parse(game);
  EXPECT_EQ(end.stones(), 7);
  EXPECT_LT(end.final_score(), Score{0});
}

TEST_F(Judge, ExposesBoundsStoredAsExactAtTheEarliestPly) {
  const Json answer = judge(example("bounds_as_exact"));
  EXPECT_EQ(answer["status"], 1);
  const Json& fault = answer["counterexample"];
  std::size_t ply = 0;
  while (answer["per_ply"].at(ply)["blunders"] == 0) ++ply;
  EXPECT_EQ(fault["moves"].size(), ply);
  const std::string position = fault["position"];
  const Json analysis = Json::parse(run("inarow analyze --json " + position).out);
  for (const Json& move : analysis["moves"]) {
    EXPECT_EQ(move["score"] == analysis["score"],
              std::count(fault["best"].begin(), fault["best"].end(), move["move"]) == 1);
    if (move["move"] != fault["reply"]) continue;
    EXPECT_NE(move["result"], analysis["result"]);
  }
}

TEST_F(Judge, ASlowerMoveIsAFaultOnlyIfStrict) {
  write("file", ".x./.o./oxx\n");
  EXPECT_EQ(judge(always("a3"), "--input file")["status"], 0);
  EXPECT_EQ(judge(always("a3"), "--input file --weak")["optimal"], 1);
  const Json strict = judge(always("a3"), "--input file --strict");
  EXPECT_EQ(strict["status"], 1);
  EXPECT_EQ(strict["slower"], 1);
  EXPECT_EQ(strict["counterexample"]["best"], Json::array({"c3"}));
}

TEST_F(Judge, ReadsEachFormOfAMove) {
  write("file", ".x./.o./oxx\n");
  for (const char* reply : {"c3", "C3", "3", " 3\r", "bestmove c3", ".x./.o./oxx 3"}) {
    EXPECT_EQ(judge(always(reply), "--input file")["optimal"], 1) << reply;
  }
  EXPECT_EQ(judge(always("2"), "--input file --zero-based")["optimal"], 1);
  for (const char* reply : {"b2", "d1", "10", "-1"}) {
    const Json answer = judge(always(reply), "--input file");
    EXPECT_EQ(answer["illegal"], 1) << reply;
    EXPECT_EQ(answer["stopped"], nullptr) << reply;
  }
}

TEST_F(Judge, SendsMovesAndReadsScores) {
  const Json scores =
      judge("inarow solve --threads 1 --input -", "--send moves --send-start --reply score");
  EXPECT_EQ(scores["optimal"], 4520);
  const Json zeros = judge(always("0"), "--reply score");
  EXPECT_EQ(zeros["optimal"], 1052);
  EXPECT_EQ(zeros["blunders"], 4520 - 1052);
  judge("read -r a; echo 1; read -r b; echo \"[$a][$b]\" > sent", "--send moves");
  EXPECT_EQ(read("sent"), "[][1]\n");
}

TEST_F(Judge, SamplesALargeGameBySeed) {
  const std::string options = "--game connect4 --positions 30 --from-ply 22 --strict";
  const Json answer = judge("sh .record asked | " + our_best("--game connect4"), options);
  EXPECT_EQ(answer["optimal"], 30);
  EXPECT_EQ(answer["exhaustive"], false);
  const std::string asked = read("asked");
  EXPECT_EQ(judge("sh .record asked | " + always("4"), options)["status"], 1);
  EXPECT_EQ(read("asked").substr(0, 500), asked.substr(0, 500));
  judge("sh .record asked | " + always("4"), options + " --seed 2");
  EXPECT_NE(read("asked").substr(0, 500), asked.substr(0, 500));
}

TEST_F(Judge, AsksAboutNoPlyBeforeTheFirstThatIsNamed) {
  for (const auto& [game, ply] : {std::pair{"connect4", 30}, {"connect4", 41}, {"5,5,3", 12}}) {
    const Json answer =
        judge(always("0"), "--reply score --weak --positions 40 --game " + std::string(game) +
                               " --from-ply " + std::to_string(ply));
    EXPECT_EQ(answer["positions"], 40) << game;
    EXPECT_GE(answer["per_ply"][0]["ply"], ply) << game;
  }
  for (const char* options : {"--game connect4 --from-ply 42", "--game 3,3,1 --from-ply 1"}) {
    const Result result = run(std::string("inarow judge --engine cat ") + options);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("unfinished position"));
  }
}

TEST_F(Judge, SaysWhereEvenPerfectPlayLoses) {
  const Json answer = judge(our_best("--game 3,3,2"), "--game 3,3,2");
  EXPECT_EQ(answer["status"], 0);
  EXPECT_EQ(answer["as_o"]["beatable"], true);
  EXPECT_EQ(answer["as_o"]["lost_with_perfect_play"], true);
}

TEST_F(Judge, ReportsABrokenEngineWithItsPosition) {
  for (const auto& [engine, cause] : std::vector<std::pair<std::string, std::string>>{
           {"exit 7", "ended with status 7"},
           {"yes b2", "more than one line"},
           {"yes | tr -d '\\n'", "bytes on one line"},
           {always("I resign"), "does not end with a move"},
           {always("1 1"), "one cell or number"},
           {always("0"), "--zero-based may be meant"}}) {
    const Json answer = judge(engine);
    EXPECT_EQ(answer["status"], 1) << engine;
    EXPECT_EQ(answer["stopped"]["position"], ".../.../...") << engine;
    EXPECT_THAT(answer["stopped"]["error"].get<std::string>(), HasSubstr(cause));
  }
}

TEST_F(Judge, StopsAHungEngineWithItsChildren) {
  // The pipe to `cat` closes only when every process that holds it has ended.
  const Result hung = run("inarow judge --timeout 0.3 --engine 'sleep 999 & sleep 999' 2>&1 | cat");
  EXPECT_THAT(hung.out, AllOf(HasSubstr("no answer within 0.3 s"), HasSubstr("FAILED")));
  const Result interrupted =
      run("set -o pipefail; inarow judge --timeout 999 --engine 'sleep 999 & kill -INT $PPID; "
          "wait' 2>&1 | cat");
  EXPECT_EQ(interrupted.status, 130);
}

TEST_F(Judge, ABadLineOfTheFileIsNoPass) {
  write("file", "b2,b2\n.x./.o./oxx\nxxx/oo./...\n");
  const Json answer = judge(always("c3"), "--input file");
  EXPECT_EQ(answer["status"], 2);
  EXPECT_EQ(answer["positions"], 1);
  EXPECT_EQ(run("inarow judge --engine cat --input /dev/null").status, 2);
}

}  // namespace
}  // namespace inarow::test
