#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

class Export : public ShellTest {};

TEST_F(Export, WritesEveryPositionOrEveryClass) {
  const Result result = run(
      "inarow export --output all.csv >/dev/null; inarow export --symmetry --output few.jsonl "
      ">/dev/null; wc -l <all.csv; wc -l <few.jsonl; head -1 all.csv; grep -F .../ox./... all.csv");
  EXPECT_EQ(result.out,
            "5479\n765\nposition,to_move,ply,result,value,score,plies,best,score_a3,score_b3,"
            "score_c3,score_a2,score_b2,score_c2,score_a1,score_b1,score_c1,game,export_version\n"
            ".../ox./...,x,2,win,1,2,5,a3 b3 c3 a1 b1 c1,2,2,2,,,0,2,2,2,tictactoe,1\n");
}

TEST_F(Export, IsValidInputWhoseLabelsAnotherAlgorithmConfirms_Slow) {
  for (const std::string options : {"--output a.csv", "--output a.jsonl", "--weak --output a.csv",
                                    "--weak --zero-based --output a.jsonl"}) {
    const Result result =
        run("rm -f a.*; inarow export --game 4x3,k=3,gravity,misere --from-ply 5 --to-ply 6 " +
            options + " >&2; inarow verify --algorithm alphabeta --input a.*");
    EXPECT_EQ(result.status, 0) << options;
    EXPECT_THAT(result.out, HasSubstr("all agree"));
  }
  EXPECT_THAT(run("inarow export --output a.csv; sed -i '2s/0,tictactoe/1,tictactoe/' a.csv; "
                  "inarow verify --input a.csv")
                  .out,
              HasSubstr("The score of move c1 in .../.../... is 0, but a.csv:2 says 1"));
}

TEST_F(Export, ASampleDependsOnItsSeedAlone) {
  const std::string sample =
      "inarow export --game connect4 --positions 50 --from-ply 24 --to-ply 26";
  run(sample + " --threads 1 --output a.csv; " + sample + " --threads 4 --output b.csv; " + sample +
      " --seed 2 --output c.csv");
  EXPECT_EQ(read("a.csv"), read("b.csv"));
  EXPECT_NE(read("a.csv"), read("c.csv"));
  EXPECT_EQ(run("cut -d, -f3 a.csv | sort -u; cut -d, -f1 a.csv | sort -u | wc -l").out,
            "24\n25\n26\nply\n51\n");
  EXPECT_THAT(run("inarow export --positions 50 --to-ply 1 --output d.csv").err,
              HasSubstr("only 10 different positions"));
}

TEST_F(Export, AFailureLeavesTheOlderFileWhole) {
  const std::string hard = " --game 10x7,k=4,gravity --to-ply 1";
  for (const std::string name : {"old.csv", "old.npz"}) {
    write(name, "older");
    const std::string command = "inarow export --output " + name;
    const std::string endless = command + hard;
    EXPECT_EQ(run("ulimit -f 4; " + command).status, 3);
    EXPECT_EQ(run(endless + " --time-limit 0.01").status, 3);
    const Result interrupted = run("timeout --foreground --preserve-status -s INT 1 " + endless);
    EXPECT_EQ(interrupted.status, 130) << interrupted.err;
    EXPECT_EQ(read(name), "older");
  }
  EXPECT_EQ(run("ls").out, "old.csv\nold.npz\n");
}

TEST_F(Export, RefusesWhatItCannotDo) {
  EXPECT_THAT(run("inarow export --output a.xlsx").err, HasSubstr(".csv, .jsonl or .npz"));
  EXPECT_THAT(run("inarow export --game 11x11,k=5 --output a.csv").err, HasSubstr("--positions"));
  EXPECT_THAT(run("inarow export --from-ply 10 --output a.csv").err, HasSubstr("last ply, 9"));
  EXPECT_THAT(run("inarow export --game connect4 --from-ply 50 --output a.csv").err,
              HasSubstr("last ply, 42"));
  EXPECT_THAT(run("TMPDIR=absent inarow export --output a.npz").err, HasSubstr("'absent/inarow-"));
  EXPECT_EQ(run("ls").out, "");
}

TEST_F(Export, LabelsAFilesPositionsInTheirOrder) {
  write("mine.csv", "position,to_move\nxx./oo./...,o\nb2,o\nxxx/oo./...,o\nb2,o\n");
  EXPECT_EQ(run("inarow export --input mine.csv --output a.csv >&2; cut -d, -f1,2,6 a.csv").out,
            "position,to_move,score\nxx./oo./...,o,3\n.../.x./...,o,0\nxxx/oo./...,o,-3\n"
            ".../.x./...,o,0\n");
}

TEST_F(Export, NamesABadRowAndLeavesNoFile) {
  const Result result = run("printf 'b2\\nb2,b2\\n' | inarow export --input - --output bad.npz");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("standard input:2"));
  EXPECT_EQ(run("ls | grep bad").out, "");
}

TEST_F(Export, DrawsDecisivePositionsAmongAllThatThereAre) {
  const Result result =
      run("inarow export --sample decisive --output all.csv >&2\n"
          "inarow export --sample decisive --positions 30 --from-ply 2 --to-ply 3 --output few.csv "
          ">&2\n"
          "grep -cFxf few.csv all.csv; tail -n +2 few.csv | cut -d, -f3 | sort -u");
  EXPECT_EQ(result.out, "31\n2\n3\n");
}

TEST_F(Export, WritesBoardsThatReadBackOnALineOfTheirOwn) {
  for (const std::string size :
       {"1x1x3", "1x2x2", "2x1x2", "1x1x2", "3x1x2", "1x3", "3x1", "1x1", "1x1x4", "2x2"}) {
    const Result result = run(
        fmt::format("inarow export --output a.csv {0} >&2; tail -n +2 a.csv | cut -d, -f1 >boards; "
                    "inarow solve --input a.csv >a; inarow solve --input boards {0} | cmp - a && "
                    "inarow solve --input a {0} | cmp - a",
                    "--game " + size + ",k=2"));
    EXPECT_EQ(result.status, 0) << size << result.out;
  }
}

}  // namespace
}  // namespace inarow::test
