#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;

class CommandLine : public ShellTest {
 protected:
  /// The answer without its cost.
  json answer(const std::string& arguments, int status = 0) const {
    const Result result = run("inarow " + arguments + " --json");
    EXPECT_EQ(result.status, status) << result.err;
    json object = json::parse(result.out);
    object.erase("nodes");
    object.erase("seconds");
    return object;
  }
};

TEST_F(CommandLine, BenchHasItsNodeSignature_Slow) {
  const Result result = run("inarow bench");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.lines().back(), MatchesRegex("1391734 nodes [0-9]+ nps"));
}

TEST_F(CommandLine, SolveReportsInWords) {
  const Result result = run("inarow solve b2 a2");
  EXPECT_THAT(result.out, AllOf(HasSubstr("  2  o x .\n"),
                                HasSubstr("X to move: a win in 5 plies, on ply 7 (score 2)."),
                                HasSubstr("Best move: a3"), HasSubstr("Best play: a3 c1")));
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(run("inarow solve 14253").out, HasSubstr("The game is over: X has won"));
}

TEST_F(CommandLine, SolveAnswersInJson) {
  EXPECT_EQ(answer("solve b2 a2"),
            R"({"game":"tictactoe","position":"b2,a2","to_move":"x","result":"win","score":2,
                                       "plies":5,"best":"a3"})"_json);
  EXPECT_EQ(answer("solve xxx/oo./..."),
            R"({"game":"tictactoe","position":"xxx/oo./...","to_move":"o","result":"loss",
                                             "score":-3,"plies":0,"best":null})"_json);
  EXPECT_EQ(
      answer("solve --game connect4 --zero-based --weak 010101"),
      R"({"game":"connect4","position":"010101","to_move":"x","result":"win","score":1,"best":"0"})"_json);
  EXPECT_EQ(answer("solve xx./oo./... --to-move o")["best"], "c2");
}

TEST_F(CommandLine, AnalyzeListsEveryMove) {
  EXPECT_EQ(
      answer("analyze xox/xo./.xo")["moves"],
      R"([{"move":"c2","result":"loss","score":-1},{"move":"a1","result":"draw","score":0}])"_json);
  EXPECT_EQ(answer("analyze 14253")["moves"], json::array());
  EXPECT_THAT(run("inarow analyze xox/xo./.xo").out, HasSubstr("  2   x  o -1\n"));
}

TEST_F(CommandLine, CountGivesTotalsAndPlies) {
  const json counts = answer("count");
  EXPECT_EQ(counts["positions"], 5478);
  EXPECT_EQ(counts["games"], 255168);
  EXPECT_EQ(counts["per_ply"][2]["up_to_symmetry"], 12);
  EXPECT_EQ(answer("count --game connect4 --plies 3")["positions"], 1 + 7 + 49 + 238);
  EXPECT_EQ(answer("count --game connect4 --memory 64K", 3)["complete"], false);
}

TEST_F(CommandLine, LadderRunsEveryRung_Slow) {
  EXPECT_THAT(run("inarow ladder").out, AllOf(HasSubstr("549,946"), HasSubstr("\nbest ")));
  EXPECT_EQ(json::parse(run("inarow ladder b2 a2 --json").lines().at(5))["algorithm"], "parallel");
  const auto rows = run("inarow ladder --json --threads 2").lines();
  ASSERT_EQ(rows.size(), 12);
  EXPECT_EQ(json::parse(rows[1])["nodes"], 549'946);
  EXPECT_GT(json::parse(rows[1])["speed_up"], 0);
  EXPECT_EQ(json::parse(rows[8])["positions"], 5478);
  EXPECT_EQ(json::parse(rows[10])["score"], -1);
}

TEST_F(CommandLine, PastALimitGivesBoundsAndNoScore) {
  const json unfinished = answer("solve --game 10x7,k=4,gravity --time-limit 0.01", 3);
  EXPECT_EQ(unfinished["result"], "unknown");
  EXPECT_TRUE(unfinished["score"].is_null());
  EXPECT_TRUE(unfinished["best"].is_null());
  EXPECT_LT(unfinished["lower"], unfinished["upper"]);
}

TEST_F(CommandLine, CtrlCEndsWithTheBoundsProved) {
  const Result result = run(R"(
    set -m
    inarow solve --game 10x7,k=4,gravity --memory 4M --progress 2>progress &
    until grep -qs nodes progress; do sleep 0.05; done
    kill -INT $!
    wait $!)");
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.out, HasSubstr("not solved: stopped with the score between"));
  EXPECT_THAT(read("progress"), AllOf(HasSubstr("nodes/s"), HasSubstr("% full")));
}

TEST_F(CommandLine, StatsAndTraceDescribeTheSearch) {
  const Result result = run("inarow solve --game 6x4,k=4,gravity --stats --trace trace.json");
  EXPECT_THAT(result.out, AllOf(HasSubstr("branching"), HasSubstr("follow_up"), HasSubstr("idle")));
  EXPECT_EQ(json::parse(read("trace.json"))["traceEvents"].back()["ph"], "X");
  EXPECT_EQ(answer("solve --algorithm minimax --stats")["stats"]["plies"][2]["nodes"], 72);
}

TEST_F(CommandLine, BadUsageNamesItsCause) {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "name a command"},
           {"slove", "slove"},
           {"solve --frobnicate", "--frobnicate"},
           {"solve --game chess", "--game: game 'chess': unknown game"},
           {"solve --game 21x20,k=5", "the limit is 400 cells"},
           {"solve b2 b2", "position 'b2,b2': move 2"},
           {"solve b2 --to-move x", "o is to move here"},
           {"solve --threads 0", "--threads: '0'"},
           {"solve --threads 2.5", "--threads: '2.5'"},
           {"solve --memory 64", "--memory: '64'"},
           {"solve --memory lots", "--memory: 'lots'"},
           {"solve --time-limit nan", "--time-limit: 'nan'"},
           {"solve --algorithm magic", "--algorithm: 'magic'"},
           {"solve --input missing.txt", "missing.txt"},
           {"solve --input .", "Is a directory"},
           {"solve b2 --input -", "excludes"},
           {"solve --trace no/such/folder.json", "no/such/folder.json"},
           {"count --plies -1", "--plies"}}) {
    const Result result = run("inarow " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause)) << arguments;
  }
}

TEST_F(CommandLine, WhatTheMachineCannotGiveIsALimit) {
  const Result memory = run("inarow solve --game connect4 --memory 900T");
  EXPECT_EQ(memory.status, 3);
  EXPECT_THAT(memory.err, HasSubstr("memory"));
  const Result disk = run("inarow solve >/dev/full");
  EXPECT_EQ(disk.status, 3);
  EXPECT_THAT(disk.err, HasSubstr("cannot write"));
}

TEST_F(CommandLine, AnErrorLineHoldsNoFormula) {
  write("bad.txt", "b2\n=1+1\n@a\n+b\nb2,=c\nb2;-d\n");
  for (const char* command : {"solve", "verify"}) {
    const Result result = run(std::string("inarow ") + command + " --format lines --input bad.txt");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(
        '\n' + result.out + result.err,
        AllOf(HasSubstr("b2,\\x3dc"), testing::Not(testing::ContainsRegex("[\n,;][-=+@]"))));
  }
}

TEST_F(CommandLine, HasHelpAndAVersion) {
  EXPECT_THAT(run("inarow --help").out, HasSubstr("Examples:"));
  EXPECT_THAT(run("inarow solve --help").out, HasSubstr("--time-limit"));
  EXPECT_THAT(run("inarow merge --help").out,
              AllOf(HasSubstr("inarow merge a.store"), testing::Not(HasSubstr("inarow solve"))));
  EXPECT_THAT(run("inarow --version").out, MatchesRegex("inarow [0-9.]+\n"));
}

}  // namespace
}  // namespace inarow::test
