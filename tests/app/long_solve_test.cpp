// --store, book, merge and --cluster, as users run them.

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string kGame = " --game 7x4,k=4,gravity ";
const std::string kSolve = "inarow solve --json --threads 1" + kGame;
const std::string kExactRows =
    " 'SELECT position, lower FROM bounds WHERE lower = upper AND ply <= 4'";

/// Gives tic-tac-toe in the store `wrong` a false row, with the checksum that the manual describes.
const std::string kForgeAWin = R"(python3 - <<END
import sqlite3
total = 2166136261
for byte in b"3x3,k=3 ......... 1 1":
    total = (total ^ byte) * 16777619 % 2**32
with sqlite3.connect("wrong") as store:
    store.execute("UPDATE bounds SET lower = 1, upper = 1, checksum = ? WHERE ply = 0",
                  [(total + 2**31) % 2**32 - 2**31])
END)";

class Stores : public ShellTest {};

TEST_F(Stores, SpareTheSecondRunItsWork) {
  const std::string answer = R"("score":0,"plies":28,"best":"4","nodes":)";
  EXPECT_THAT(run(kSolve + "--store a").out, HasSubstr(answer));
  EXPECT_THAT(run(kSolve + "--store a").out, HasSubstr(answer + "1,"));
  EXPECT_EQ(
      run("sqlite3 a 'SELECT spec FROM game; SELECT lower, upper FROM bounds WHERE ply = 0'").out,
      "7x4,k=4,gravity\n0|0\n");
  const std::string weak = "inarow solve --json --weak --threads 1 --game 7,4,4 --store b";
  run(weak);
  EXPECT_THAT(run(weak).out, HasSubstr(R"("nodes":1,)"));
}

TEST_F(Stores, OutliveKillsOfALongSolve_Slow) {
  const Result result = run(R"(RANDOM=1
    solve='inarow solve --game 9x4,k=4,gravity --json --store a'
    for round in {1..20}; do timeout -s KILL $(printf 0.%03d $((RANDOM % 200 + 1))) $solve; done >&2
    $solve)");
  EXPECT_THAT(result.out, HasSubstr(R"("score":-1,"plies":36)"));
}

TEST_F(Stores, KeepAttacksFromVersionTwoOn_Slow) {
  const std::string solve = "inarow solve --weak --json --game 7,4,4 --store ";
  const std::string facts = " 'PRAGMA user_version; SELECT count(*) > 9 FROM attacks'";
  EXPECT_EQ(run(solve + "a d2 a1 d3 a2 d1 b1 >&2; sqlite3 a" + facts).out, "1\n");
  EXPECT_THAT(run(solve + "a").out, HasSubstr(R"("result":"draw")"));
  EXPECT_EQ(run("inarow merge a --store b >&2; sqlite3 b" + facts).out, "2\n1\n");
  EXPECT_THAT(run("inarow merge a --store b --json").out, HasSubstr(R"("added":0)"));
  for (const char* change : {"attacker_wins = 1 - attacker_wins", "cells = lower(cells)"}) {
    const Result damaged = run(std::string("cp a bad; sqlite3 bad 'UPDATE attacks SET ") + change +
                               "'; " + solve + "bad");
    EXPECT_EQ(damaged.status, 2) << change;
    EXPECT_THAT(damaged.err, HasSubstr("checksum")) << change;
  }
}

TEST_F(Stores, AreSharedByTwoProcesses) {
  const std::string book = "inarow book --game 5x4,k=4,gravity --plies 4 --store ";
  const Result result = run(book + "a & " + book + "a && wait $! && " + book + "b");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(run("sqlite3 a" + kExactRows).out, run("sqlite3 b" + kExactRows).out);
}

TEST_F(Stores, ThatCannotBeTrustedAreRefusedAndLeftAlone) {
  run("inarow book --plies 4 --store good");
  for (const auto& [making, cause] : std::vector<std::pair<std::string, std::string>>{
           {"echo some notes >bad", "not a store"},
           {"echo >bad", "not a store"},
           {"sqlite3 bad 'PRAGMA journal_mode = WAL; CREATE TABLE t (c)'", "not a store"},
           {"inarow book --game 3,3,3,misere --plies 0 --store bad", "3x3,k=3,misere"},
           {"cp good bad; sqlite3 bad 'PRAGMA user_version = 3'", "version 3"},
           {"head -c -5000 good >bad", "damaged"},
           {"cp good bad; sqlite3 bad 'DROP TABLE bounds'", "damaged"},
           {"cp good bad; sqlite3 bad 'UPDATE bounds SET lower = 1, upper = 1 WHERE ply = 0'",
            "checksum"},
           {"cp good bad; printf '\\7\\7\\7\\7' | dd of=bad bs=1 seek=8192 conv=notrunc",
            "damaged"}}) {
    run("rm -f bad; " + making);
    const std::string before = run("ls; cksum bad good").out;
    for (const char* command :
         {"solve --store bad", "merge bad --store good", "merge good --store bad"}) {
      const Result result = run(std::string("inarow ") + command);
      EXPECT_EQ(result.status, 2) << making;
      EXPECT_THAT(result.err, AllOf(HasSubstr("'bad'"), HasSubstr(cause))) << making;
    }
    EXPECT_EQ(run("ls; cksum bad good").out, before) << making;
  }
  EXPECT_THAT(run("inarow solve --store .").err, HasSubstr("not a store"));
  EXPECT_THAT(run("inarow merge absent --store good").err, HasSubstr("'absent': No such file"));
}

TEST_F(Stores, StillOpenAfterTheDiskWasFull) {
  const std::string book = "inarow book --game 5x4,k=4,gravity --plies 6 --store a";
  const Result full = run("ulimit -f 16; " + book);
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("cannot write to the store 'a'"));
  EXPECT_EQ(run(book).status, 0);
}

TEST_F(Stores, AreMergedWholeOrNotAtAll) {
  run("inarow book --plies 2 --store a; inarow book --plies 3 --weak --store b");
  EXPECT_EQ(run("inarow merge a b --store c --json; inarow merge c a --store c --json").out,
            "{\"rows\":70,\"added\":54}\n{\"rows\":16,\"added\":0}\n");
  const Result forged = run("cp b wrong; " + kForgeAWin + R"(
    cp a before; inarow merge b wrong --store a; cmp a before)");
  EXPECT_EQ(forged.status, 0);
  EXPECT_THAT(forged.err,
              HasSubstr("a contradiction: the score of ......... is 0 in 'a', and 1 in 'wrong'"));
}

TEST_F(Stores, ThatMakeTheSolverContradictItselfGiveAStatusOfTheirOwn) {
  run("inarow book --plies 0 --store wrong; " + kForgeAWin);
  for (const char* command : {"prove --output a.proof", "analyze"}) {
    const Result result = run(std::string("inarow ") + command + " --store wrong");
    EXPECT_EQ(result.status, 4) << command;
    EXPECT_THAT(result.err, HasSubstr("contradicts itself")) << command;
  }
}

TEST_F(Stores, DoNotPassOnTheWrongScoresOfTheFirstRelease) {
  const std::string copy = "cp '" INAROW_SOURCE "/tests/released/0.1.0/files/wrong.store' a; ";
  const std::string game = " --game 1x64,k=64 --json --store a";
  EXPECT_THAT(run(copy + "inarow solve" + game).out, HasSubstr(R"("result":"draw")"));
  EXPECT_EQ(run("sqlite3 a 'SELECT lower, upper FROM bounds WHERE ply = 0'").out, "0|0\n");
  EXPECT_THAT(run(copy + "inarow solve a64" + game).out, HasSubstr(R"("result":"draw")"));
  EXPECT_THAT(run(copy + "inarow book --plies 0" + game).out,
              HasSubstr(R"("solved":1,"reused":0)"));
  EXPECT_EQ(run(copy + "inarow merge a --store b --json").out, "{\"rows\":0,\"added\":0}\n");
}

TEST_F(Stores, HoldBooksThatResumeAndAreRight) {
  EXPECT_THAT(run("inarow book --plies 2 --store a --json").out,
              HasSubstr(R"({"positions":16,"solved":16,"reused":0,)"));
  EXPECT_THAT(run("inarow book --plies 6 --store a --json").out,
              HasSubstr(R"({"positions":498,"solved":482,"reused":16,)"));
  EXPECT_EQ(run("sqlite3 -header -csv a 'SELECT position, lower AS score FROM bounds' | "
                "inarow verify --algorithm alphabeta --input -")
                .out,
            "Checked 498 answers; all agree.\n");
}

TEST_F(Stores, GiveThePerfectLevelItsOpenings) {
  EXPECT_THAT(run("printf 'hint\\n' | inarow play --game connect4 --time-limit 0.2").out,
              HasSubstr("Hint: 4, for a win in 41 plies"));
}

class Waiting : public ShellTest {};

TEST_F(Waiting, BringsAForecastAndOnATerminalAdviceOnce_Slow) {
  const std::string solve = "inarow solve --threads 1 --memory 1M --game ";
  const Result result =
      run(solve +
          "9x9,k=5 --progress --time-limit 11 >answer & python3 -c 'import pty, sys; "
          "pty.spawn(sys.argv[1:])' " +
          solve +
          "10x6,k=4,gravity --weak --time-limit 11 </dev/null >shown; wait; grep "
          "-ac -- --store shown; cat shown");
  EXPECT_THAT(result.out, AllOf(testing::StartsWith("1\n"), HasSubstr("% done, "),
                                testing::Not(HasSubstr("--weak"))));
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("cannot tell the time left"), testing::Not(HasSubstr("--store"))));
}

class Cluster : public ShellTest {
 protected:
  static std::string on(int ranks) {
    return "mpirun --allow-run-as-root --oversubscribe --bind-to none -n " + std::to_string(ranks) +
           " ";
  }

  void SetUp() override {
    ShellTest::SetUp();
    if (!INAROW_HAS_MPI) GTEST_SKIP() << "built without MPI";
  }

  // Everything stays on this machine. MPI keeps memory to the end, which is no leak of ours.
  Result run_mpi(const std::string& command) const {
    return run(
        "export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo "
        "OMPI_MCA_oob_tcp_if_include=lo "
        "OMPI_MCA_pml=ob1 ASAN_OPTIONS=detect_leaks=0\n" +
        command);
  }
};

TEST_F(Cluster, GivesTheAnswersOfOneProcess_Slow) {
  for (const std::string question :
       {"solve --game 7x4,k=4,gravity", "analyze --game connect4 1413112",
        "solve --game 4,4,3,misere", "analyze --game 4,4,3", "solve --game 5,5,4",
        "solve --algorithm alphabeta b2"}) {
    const std::string command =
        "inarow " + question +
        R"( --json --memory 8M $where | sed -E 's/"nodes":[^,]*,"seconds":[^,}]*//')";
    const Result shared =
        run_mpi("rm -f a; where='--cluster --store a --job-nodes 2000'; " + on(3) + command);
    EXPECT_THAT(shared.out, HasSubstr("score")) << shared.err;
    EXPECT_EQ(shared.out, run(command).out);
  }
}

TEST_F(Cluster, MakesTheSameBook_Slow) {
  const std::string book = "inarow book --game 6x4,k=4,gravity --plies 3 --memory 8M --store ";
  ASSERT_EQ(run_mpi(on(3) + book + "a --cluster --job-nodes 2000 && " + book + "b").status, 0);
  const std::string rows = " 'SELECT position, lower, upper FROM bounds WHERE ply <= 3'";
  EXPECT_EQ(run("sqlite3 a" + rows).out, run("sqlite3 b" + rows).out);
}

TEST_F(Cluster, ResumesALongSolveAfterARankIsKilled_Slow) {
  const std::string solve = on(3) +
                            "inarow solve --game 9x4,k=4,gravity --threads 1 --json --cluster "
                            "--store a --job-nodes 200000";
  const Result killed = run_mpi(solve + R"sh( & run=$!
    until [[ -s a ]] && (($(sqlite3 -cmd '.timeout 5000' a 'SELECT count(*) FROM bounds') > 20)); do
      kill -0 $run || break; sleep 0.05
    done
    kill -KILL "$(cat /proc/$run/task/*/children | awk '{print $NF}')"; wait $run)sh");
  EXPECT_NE(killed.status, 0);
  EXPECT_THAT(killed.out, testing::Not(HasSubstr("score")));
  EXPECT_THAT(run_mpi(solve).out, HasSubstr(R"("score":-1,"plies":36,"best":"5")"));
}

TEST_F(Cluster, EndsWithTheCauseOfAFailure) {
  write("notes", "not a store");
  const Result foreign = run_mpi(on(3) + "inarow solve --cluster --store notes");
  EXPECT_EQ(foreign.status, 2);
  EXPECT_THAT(foreign.err, HasSubstr("'notes' is not a store"));
  EXPECT_THAT(run_mpi(on(3) + "inarow solve --game connect4 --memory 900T --cluster --store a").err,
              AllOf(HasSubstr("inarow: rank "), HasSubstr("cannot get")));
  EXPECT_THAT(run_mpi(on(1) + "inarow solve --cluster --store b").err, HasSubstr("two ranks"));
}

}  // namespace
}  // namespace inarow::test
