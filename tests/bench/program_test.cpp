#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class BenchProgram : public ShellTest {
 protected:
  Result race(const std::string& command, const std::string& options = "") const {
    write("set.txt", "5 0\n54 2\nx.o/.x./...\nstart 0\n");
    return run("inarow-bench --input set.txt --benchmark_out=race.json " + options +
               " --peer 'other=" + command + "'");
  }

  Result report(const std::string& runs) const {
    return run("source '" INAROW_SOURCE
               "/scripts/lib.sh'\n"
               "PYTHONPATH=$root/bench system_python -B -m report --into results " +
               runs);
  }

  /// A result file with nine runs of one benchmark.
  void write_results(const std::string& name, double milliseconds,
                     const std::string& cpu = "one") const {
    json runs = json::array();
    for (int index = 0; index < 9; ++index) {
      runs.push_back({{"name", "suites/a/easy/cold"},
                      {"real_time", milliseconds + index},
                      {"time_unit", "ms"},
                      {"nodes", 1000}});
    }
    write(name,
          json{{"context", {{"inarow_results_version", "1"}, {"cpu", cpu}}}, {"benchmarks", runs}}
              .dump());
  }
};

TEST_F(BenchProgram, EveryBenchmarkGetsItsAnswersAndHasItsPlaceInTheReport_Slow) {
  const Result result = run("inarow-bench --check --benchmark_out=run.json");
  ASSERT_EQ(result.status, 0) << result.err;
  const json context = json::parse(read("run.json"))["context"];
  for (const char* key :
       {"commit", "compiler", "flags", "cpu", "vector_target", "cores", "huge_pages"}) {
    EXPECT_TRUE(context.contains(key)) << key;
  }
  ASSERT_EQ(
      race("inarow solve --input -", "--send-start --benchmark_context='peer_other=<b>|v1'").status,
      0);
  ASSERT_EQ(report("race.json").status, 0);
  const Result rerun = report("run.json");
  ASSERT_EQ(rerun.status, 0) << rerun.err;
  EXPECT_THAT(read("results/README.md"),
              AllOf(HasSubstr("549,946"), HasSubstr("`no_follow_up`"), HasSubstr("\\<b\\>\\|v1")));
  EXPECT_THAT(read("results/charts/ladder.png"), HasSubstr("PNG"));
  EXPECT_EQ(run("inarow-bench compare results/data/ladder-3x3.json run.json").status, 0);
}

TEST_F(BenchProgram, ABadRunLeavesTheResultsAsTheyWere_Slow) {
  write_results("good.json", 100);
  ASSERT_EQ(report("good.json").status, 0);
  const std::string before = run("cat results/README.md results/data/*").out;
  write("cut.json", read("good.json").substr(0, 200));
  write("foreign.json", R"({"context": {}, "benchmarks": []})");
  write("list.json", "[1]");
  run(R"(sed 's/version":"1/version":"2/' good.json >newer.json; sed 's/"ms"/7/' good.json >odd.json)");
  run("echo '5 1' | inarow-bench --input - --benchmark_out=failed.json");
  for (const auto& [file, cause] :
       std::vector<std::pair<std::string, std::string>>{{"cut.json", "cut short"},
                                                        {"foreign.json", "not a result file"},
                                                        {"list.json", "not a result file"},
                                                        {"newer.json", "version 2"},
                                                        {"odd.json", "damaged"},
                                                        {"failed.json", "failed in that run"},
                                                        {"absent.json", "cannot read"}}) {
    for (const Result& result : {report(file), run("inarow-bench compare good.json " + file)}) {
      EXPECT_EQ(result.status, 2) << file;
      EXPECT_THAT(result.err, AllOf(HasSubstr(file), HasSubstr(cause)));
    }
  }
  run("sed 's/easy/hard/g' good.json >part.json");
  EXPECT_THAT(report("part.json").err, HasSubstr("would be lost"));
  EXPECT_EQ(run("cat results/README.md results/data/*").out, before);
}

TEST_F(BenchProgram, PrintsTheLadderInOrderWithWhatThreadsGain_Slow) {
  const Result result =
      run("inarow-bench --benchmark_filter=ladder/3x3/ --benchmark_repetitions=2");
  EXPECT_THAT(result.out,
              testing::ContainsRegex("/array_minimax.*/minimax.*/parallel_minimax[^\n]*x +[0-9]+%"
                                     ".*/alphabeta.*/table.*/best.*--full adds"));
}

TEST_F(BenchProgram, AWrongAnswerFailsTheRun_Slow) {
  const Result result = run("echo '54 1' | inarow-bench --input -");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("wrong answer for 54: 2, and it should be 1"));
}

TEST_F(BenchProgram, SendsPeersMoveListsAndKeepsTheirStartUpApart_Slow) {
  EXPECT_EQ(race("sh .record asked | sed -u s/^$/start/ | inarow solve --input -").status, 0);
  EXPECT_THAT(read("asked"), testing::EndsWith("\n5\n54\n135\n\n"));
  const json peer = json::parse(read("race.json"))["benchmarks"][1];
  EXPECT_GT(peer["startup_seconds"], 0);
  EXPECT_EQ(peer["positions"], 4);
}

TEST_F(BenchProgram, ReportsEachFaultOfAPeer_Slow) {
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"while read m; do echo 0; done", "at 54: wrong answer"},
           {"read m; echo 0; read m; exit 7", "at 5: ended with status 7"},
           {"read m; kill -9 $$", "killed by signal 9"},
           {"while read m; do echo dunno; done", "'dunno' does not end with a score"},
           {"cat /dev/zero", "on one line"}}) {
    const Result result = race(command);
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_THAT(result.err, AllOf(HasSubstr("peer other"), HasSubstr(cause)));
  }
  EXPECT_THAT(race("sleep 600; true", "--peer-timeout 0.1").err, HasSubstr("no answer within"));
}

TEST_F(BenchProgram, StopsAPeerThatHasClearlyLost_Slow) {
  EXPECT_EQ(race("read m; echo 0; sleep 600", "--peer-cutoff 2").status, 0);
  EXPECT_EQ(json::parse(read("race.json"))["benchmarks"][1]["stopped"], 1);
}

TEST_F(BenchProgram, ComparesFilesAndCanFailOnARegression_Slow) {
  write_results("old.json", 100);
  write_results("new.json", 130, "another");
  const Result result = run("inarow-bench compare old.json new.json --fail-on-regression");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("slower: dearer nodes"));
  EXPECT_THAT(result.err, HasSubstr("cpu differs: 'one' and 'another'"));
  EXPECT_EQ(run("inarow-bench compare old.json new.json").status, 0);
  EXPECT_EQ(run("inarow-bench compare new.json old.json --fail-on-regression").status, 0);
}

TEST_F(BenchProgram, TakesEachResultFileForOneProcess_Slow) {
  run("mkdir old new");
  for (int process = 0; process < 5; ++process) {
    write_results("old/" + std::to_string(process) + ".json", 100 + process);
    write_results("new/" + std::to_string(process) + ".json", 120 + process);
  }
  const Result files = run("inarow-bench compare old/0.json new/0.json --fail-on-regression");
  EXPECT_EQ(files.status, 0);
  EXPECT_THAT(files.out, HasSubstr("too few runs"));
  EXPECT_THAT(files.err, HasSubstr("a file is one process"));
  EXPECT_THAT(run("inarow-bench compare old new").out,
              testing::ContainsRegex("1\\.148 to 1\\.231 .* 5  slower: dearer nodes\n"));
}

TEST_F(BenchProgram, RunsTwoBuildsInterleaved_Slow) {
  const Result result =
      run("program=$(command -v inarow-bench)\n"
          "inarow-bench compare \"$program\" \"${program%/*}\" --rounds 8 --check "
          "--benchmark_filter=3x3/alphabeta");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.lines().at(1),
              testing::ContainsRegex("ladder/3x3/alphabeta/cold .* to .* 1\\.000 "));
}

TEST_F(BenchProgram, GivesAVerdictBetweenTwoPeers_Slow) {
  const std::string solver = "inarow solve --threads 1 --input -";
  const std::string slow = solver + " | while read -r line; do sleep 0.03; echo $line; done";
  const std::string options = "--send-start --peer 'quick=" + solver + "' --peer-budget ";
  EXPECT_THAT(race(slow, options + "600").out, HasSubstr("other against quick: slower"));
  EXPECT_THAT(race(slow, options + "0").out, HasSubstr("no verdict, which needs a --peer-budget"));
}

TEST_F(BenchProgram, TheSuitesAreWhatTheirSecondLineMakes_Slow) {
  const Result result = run("for suite in '" INAROW_SOURCE R"('/bench/suites/*-easy.txt; do
      $(sed -n '2s/^# //p' "$suite") | cmp - "$suite" && echo same
    done)");
  EXPECT_EQ(result.lines(), std::vector<std::string>(7, "same")) << result.err;
}

TEST_F(BenchProgram, EachFitNamesItsCommandAndWritesTheFormThatIsBuiltIn_Slow) {
  const auto form_of = [&](const std::string& path) {
    return run("grep -v '^//' '" + path + "' | tr -d 0-9-").out;
  };
  const std::string label = "label-costs --positions 8 --nodes 2000 --seed 1000000";
  ASSERT_EQ(run("inarow-fit " + label + " --output examples.txt").status, 0);
  const std::vector<std::pair<std::string, std::string>> fits{
      {"order --positions 1 1 --seed 5", "gravity/order_weights.inc"},
      {"threats --rounds 1 --positions 2 --nodes 1000 --seed 5", "placement/threats/network.inc"},
      {"estimates --steps 1 --nodes 1000 --seed 5", "placement/weights.inc"},
      {"ranker --steps 1 --nodes 1000 --seed 5", "placement/threats/weights.inc"},
      {"costs examples.txt --epochs 1", "gravity/cost_weights.inc"}};
  for (const auto& [command, built_in] : fits) {
    ASSERT_EQ(run("inarow-fit " + command + " --output weights.inc").status, 0) << command;
    EXPECT_EQ(form_of("weights.inc"), form_of(INAROW_SOURCE "/core/games/" + built_in)) << command;
    EXPECT_EQ(run("grep '^// Made by' weights.inc | tail -1").out,
              "// Made by: inarow-fit " + command + '\n');
  }
  // The last one also names what made its examples, and the next round can read it.
  EXPECT_EQ(run("head -1 weights.inc").out, "// Made by: inarow-fit " + label + '\n');
  EXPECT_EQ(run("inarow-fit costs examples.txt --weights weights.inc --output next.inc").status, 0);
  EXPECT_EQ(run("inarow-fit costs examples.txt --weights examples.txt --output next.inc").status,
            2);
}

TEST_F(BenchProgram, EachRowOfTheAblationRunsWhereItsTechniqueIsAtWork_Slow) {
  const Result result = run(
      "inarow-bench --benchmark_filter=ablation --benchmark_repetitions=1 --benchmark_format=json");
  std::map<std::string, double> nodes;
  const auto rows = nlohmann::json::parse(result.out)["benchmarks"];
  for (const auto& row : rows) {
    const std::string name = row["name"];
    nodes[name.substr(0, name.find("/cold"))] = row["nodes"];
  }
  EXPECT_TRUE(nodes.contains("ablation/11x11-hard/no_threats"));
  for (const auto& [name, count] : nodes) {
    // Prefetching changes only the time.
    if (name.ends_with("/all") || name.ends_with("/no_prefetch")) continue;
    EXPECT_NE(count, nodes.at(name.substr(0, name.rfind('/')) + "/all")) << name;
  }
}

TEST_F(BenchProgram, RefusesBadUsage_Slow) {
  for (const char* arguments :
       {"--frobnicate", "--benchmark_filter=nothing", "--peer a=cat", "--input absent.txt",
        "--input /dev/null", "compare one", "generate --plies 9"}) {
    EXPECT_EQ(run(std::string("inarow-bench ") + arguments).status, 2) << arguments;
  }
}

TEST_F(BenchProgram, SimulatesARaceOrSaysWhyItCannot_Slow) {
  write("start.txt", "start\n");
  const std::string race = "inarow-bench --input start.txt --simulate --threads 8 --algorithm ";
  EXPECT_THAT(run(race + "parallel_alphabeta").out, testing::HasSubstr("idle_ticks="));
  const Result refused = run(race + "parallel_minimax");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("cannot be simulated"));
}

}  // namespace
}  // namespace inarow::test
