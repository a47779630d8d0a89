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

TEST_F(Judge, MakesUpAWantOfDecisivePositionsUnlessTheyWereNamed_Slow) {
  const std::string options = "--reply score --positions 1000 --sample ";
  EXPECT_EQ(judge(always("0"), "--reply score --positions 1000")["positions"], 1000);
  EXPECT_EQ(judge(always("0"), options + "random")["choice_matters"]["positions"], 0);
  const Json decisive = judge(always("0"), options + "decisive");
  EXPECT_LT(decisive["positions"], 1000);
  EXPECT_EQ(decisive["choice_matters"]["positions"], decisive["positions"]);
  EXPECT_THAT(run("inarow judge --engine cat --game 3,3,1 --sample decisive").err,
              HasSubstr("no decisive position"));
}

TEST_F(Judge, SplitsByDepthAndGivesIntervalsAndTimes) {
  // A forced block, a fork to be seen four plies ahead, and a win at once.
  write("file", "x.o/.../o.x\nx../.o./..x\nxx./oo./...\n");
  const Json answer = judge(example("alphabeta"), "--input file");
  Json depths;
  for (const Json& row : answer["per_depth"]) depths.push_back({row["depth"], row["positions"]});
  EXPECT_EQ(depths, Json::parse("[[2,2],[4,1]]"));
  EXPECT_NEAR(answer["intervals"]["optimal"][0], 0.2924, 1e-4);
  EXPECT_EQ(answer["intervals"]["optimal"][1], 1);
  const Json& times = answer["seconds_per_move"];
  EXPECT_GT(times["median"], 0);
  EXPECT_LE(times["median"], times["p95"]);
  EXPECT_LE(times["p95"], times["worst"]);
}

TEST_F(Judge, ComparesTwoEnginesAndShowsTheirEarliestDifference) {
  const Json answer = judge(example("random_opening"), "--against '" + example("alphabeta") + "'");
  const Json& comparison = answer["comparison"];
  EXPECT_EQ(comparison["only_first_right"], 0);
  EXPECT_EQ(comparison["only_second_right"], answer["blunders"]);
  EXPECT_EQ(comparison["stronger"], "second");
  EXPECT_EQ(comparison["earliest"]["engine"], "first");
  EXPECT_EQ(comparison["earliest"]["position"], answer["counterexample"]["position"]);
  EXPECT_EQ(answer["against"]["optimal"], 4520);

  const Json broken = judge(example("alphabeta"), "--against 'exit 7'");
  EXPECT_EQ(broken["status"], 1);
  EXPECT_EQ(broken["comparison"]["stronger"], "undecided");
  EXPECT_THAT(broken["against"]["stopped"]["error"].get<std::string>(), HasSubstr("status 7"));
}

TEST_F(Judge, StopsBothEnginesOnAnInterrupt) {
  EXPECT_EQ(run("set -o pipefail; inarow judge --timeout 999 --engine 'echo 5; sleep 999' "
                "--against 'sleep 999 & kill -INT $PPID; wait' 2>&1 | cat")
                .status,
            130);
}

TEST_F(Judge, WritesFaultsThatEveryCommandReads) {
  const std::string engine = always("0");
  const Json first =
      judge(engine, "--game 5x4,k=4,gravity --zero-based --positions 30 --faults faults");
  const int faults = first["blunders"].get<int>() + first["illegal"].get<int>();
  ASSERT_GT(faults, 5);
  EXPECT_THAT(read("faults"), HasSubstr(" # blunder: 0; right: "));
  const Json again = judge(engine, "--input faults");
  EXPECT_EQ(again["positions"], faults);
  EXPECT_EQ(again["optimal"], 0);
  EXPECT_THAT(run("inarow verify --input faults").out, HasSubstr("all agree"));
  EXPECT_EQ(run("inarow export --input faults --output a.jsonl >&2; cat a.jsonl").lines().size(),
            faults);
}

TEST_F(Judge, ABrokenEngineLeavesTheOlderFaults) {
  write("faults", "b2 0\n");
  write("positions", "b2\n");
  EXPECT_EQ(judge("exit 7", "--input positions --faults faults")["status"], 1);
  const Result result =
      run("inarow judge --engine 'echo 1; cat' --against false --input positions --faults faults");
  EXPECT_THAT(result.out, HasSubstr("FAILED. The second engine was stopped"));
  EXPECT_EQ(read("faults"), "b2 0\n");
}

TEST_F(Judge, GivesUpOnASampleThatIsPastItsTimeLimit) {
  EXPECT_EQ(
      run("inarow export --game 10x7,k=4,gravity --sample decisive --positions 5 --from-ply 0 "
          "--to-ply 2 --time-limit 0.001 --output a.csv")
          .status,
      3);
}

TEST_F(Judge, AFaultKeepsItsSideToMove) {
  write("file", "position,to_move\nxx./oo./...,o\n");
  judge(always("1"), "--input file --faults faults");
  EXPECT_EQ(read("faults"),
            "# game tictactoe\noo./xx./... 3 # illegal: 1; right: c2; colours swapped\n");
}

TEST_F(Judge, PlaysGamesAgainstVariedBestPlay) {
  write("file", "b2,a1,c3\n");
  const Json kept = judge("sh .record asked | " + example("alphabeta"), "--input file --games 20");
  EXPECT_EQ(kept["status"], 0);
  EXPECT_EQ(kept["games"]["results_kept"], 20);
  EXPECT_GT(std::stoi(run("sort -u asked | wc -l").out), 25);

  const Json lost = judge(example("random_opening"), "--input file --games 20 --faults faults");
  const Json& games = lost["games"];
  EXPECT_EQ(lost["status"], 1);
  EXPECT_EQ(games["played"], 20);
  EXPECT_EQ(games["let_go"],
            Json::array({{{"ply", 1}, {"games", 20 - games["results_kept"].get<int>()}}}));
  EXPECT_THAT(read("faults"), HasSubstr(games["earliest"]["position"].get<std::string>()));
  EXPECT_EQ(judge("read -r a; echo 1", "--input file --games 3")["games"]["played"], 1);
  EXPECT_EQ(run("inarow judge --engine cat --games 1 --reply score").status, 2);
}

TEST_F(Judge, PlaysOnlyTheSideThatHasAResultToKeep_Slow) {
  for (const std::string game : {"--game 6x4,k=4,gravity", "--game 4,3,3"}) {
    const Json answer = judge(our_best(game), game + " --positions 1 --games 4");
    EXPECT_EQ(answer["games"]["results_kept"], 4) << game;
  }
  const Json edge = judge(always("1"), "--game connect4 --positions 1 --games 2");
  EXPECT_EQ(edge["games"]["results_kept"], 0);
  EXPECT_EQ(edge["games"]["earliest"]["best"], Json::array({"4"}));
}

}  // namespace
}  // namespace inarow::test
