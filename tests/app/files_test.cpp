// No command writes over what it reads, or over a store.

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

class Files : public ShellTest {
 protected:
  /// The folder must be just as it was.
  void expect_refusal(const std::string& command, const std::string& cause) {
    const std::string listing = "ls -l --full-time; cat * 2>/dev/null | cksum";
    const std::string before = run(listing).out;
    const Result result = run(command);
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, HasSubstr(cause)) << command;
    EXPECT_EQ(run(listing).out, before) << command;
  }
};

TEST_F(Files, AStoreIsNeverAnOutput) {
  write("tree", "[1, 2]");
  ASSERT_EQ(
      run("inarow book --plies 1 --store a.store; ln -s a.store link.csv; ln a.store hard.csv")
          .status,
      0);
  for (const std::string name : {"a.store", "./link.csv", "hard.csv"}) {
    for (const std::string command :
         {"inarow prove --output ", "inarow solve --trace ", "inarow analyze --trace ",
          "inarow judge --engine cat --faults "}) {
      expect_refusal(command + name + " --store a.store", "would write over 'a.store'");
      expect_refusal(command + name, "is a store");
    }
    expect_refusal("inarow tree tree --dot " + name, "is a store");
  }
  expect_refusal("inarow export --output link.csv", "is a store");
  expect_refusal("inarow prove --store link.csv --output a.store-journal", "journal");
  expect_refusal("inarow solve --store a.store >>a.store", "standard output");
  expect_refusal("inarow prove --output /dev/stdout >>a.store", "is a store");
}

TEST_F(Files, AStoreThatIsYetToBeMadeIsNoOutputEither) {
  run("ln -s new.store link; ln -s . here");
  for (const std::string name : {"new.store", "link", "here/new.store"})
    expect_refusal("inarow prove --store new.store --output " + name, "would write over");
}

TEST_F(Files, AnInputIsNeverAnOutput) {
  write("in.csv", "position\nb2\n");
  write("tree", "[1, 2]");
  run("ln -s in.csv link.csv; touch empty");
  for (const char* command :
       {"inarow export --input in.csv --output in.csv",
        "inarow export --input link.csv --output in.csv",
        "inarow export --input - --output link.csv <in.csv", "inarow solve --input in.csv >>in.csv",
        "inarow judge --engine cat --input in.csv --faults in.csv", "inarow tree tree --dot tree",
        "inarow judge --engine 'sh tree' --faults tree",
        "inarow solve --input empty --store empty"})
    expect_refusal(command, "would write over");
}

TEST_F(Files, TheBenchmarksWriteOverNoStoreAndNoInput_Slow) {
  write("in.csv", "position\nb2\n");
  ASSERT_EQ(
      run("inarow book --plies 1 --store a.store; ln -s a.store link.csv; ln a.store hard.csv")
          .status,
      0);
  for (const std::string name : {"a.store", "./link.csv", "hard.csv"})
    expect_refusal("inarow-bench --check --benchmark_out=" + name, "is a store");
  expect_refusal("BENCHMARK_OUT=a.store inarow-bench --check", "is a store");
  expect_refusal("inarow-bench --input in.csv --benchmark_out=in.csv", "would write over");
}

TEST_F(Files, WhatIsBehindStandardOutputIsAddedTo) {
  write("log", "older\n");
  EXPECT_EQ(run("inarow prove --output /dev/stdout >>log").status, 0);
  EXPECT_THAT(read("log"), testing::StartsWith("older\ninarow-proof"));
  EXPECT_EQ(run("inarow tree - --dot /dev/null <<<[1,2] >/dev/null").status, 0);
}

TEST_F(Files, ARefusedCommandLeavesNoStore) {
  write("over.txt", "xxx/oo./...\n");
  expect_refusal("inarow book --game connect4 --plies 20 --store a", "over 20,000,000");
  expect_refusal("inarow verify --input - --store a <<<zz9", "zz9");
  expect_refusal("inarow judge --engine cat --input - --store a --faults over.txt <<<zz9", "zz9");
  expect_refusal("inarow book --plies 10 --store a", "past the end");
  expect_refusal("inarow solve --store a --trace no/such", "no/such");
  expect_refusal("inarow solve --store a --input over.txt --stats", "--json");
  expect_refusal("inarow judge --engine cat --input over.txt --store a", "no unfinished position");
  expect_refusal("inarow judge --engine cat --from-ply 9 --store a", "past the game's last");
  EXPECT_EQ(run("inarow solve --game connect4 --memory 1000T --store a; ls").out, "over.txt\n");
}

TEST_F(Files, APlyPastTheEndIsRefused) {
  expect_refusal("inarow export --to-ply 10 --output a.csv", "--to-ply: ply 10 is past the end");
  EXPECT_EQ(run("inarow export --from-ply 9 --to-ply 9 --output a.csv").status, 0);
}

}  // namespace
}  // namespace inarow::test
