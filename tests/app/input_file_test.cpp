#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class InputFile : public ShellTest {
 protected:
  Result solve(const std::string& contents, const std::string& options = "") const {
    write("in.txt", contents);
    return run("inarow solve --input in.txt " + options);
  }
};

TEST_F(InputFile, GetsOneLineForEachPositionInOrder) {
  const Result result = solve("# a comment\n\nstart\nb2 a2\n5,4 2\n54 win\nxxx/oo./...\n5 4\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "start 0\nb2,a2 2\n5,4 2\n54 2\nxxx/oo./... -3\n5 0\n");
  EXPECT_EQ(solve(result.out).out, result.out);
}

TEST_F(InputFile, AnalysesAreValidInput) {
  const Result result =
      run("echo xox/xo./.xo | inarow analyze --input - | tee once | inarow solve --input -");
  EXPECT_EQ(read("once"), "xox/xo./.xo 0 # c2=-1 a1=0\n");
  EXPECT_EQ(result.out, "xox/xo./.xo 0\n");
}

TEST_F(InputFile, GoesOnPastABadLine) {
  const Result result = solve("b2 b2\n\x1b[2A\xff\n" + std::string(5000, '1') + "\nb2\n");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.lines(), ElementsAre("b2,b2 error: move 2 ('b2'): b2 is taken (in.txt:1)",
                                          StartsWith("\\x1b[2A\\xff error: "),
                                          HasSubstr("longer than 4096 bytes"), "b2 0"));
  const auto error = nlohmann::json::parse(solve("\"\\\xff\n", "--json").out);
  EXPECT_TRUE(error.contains("position") && error.contains("error"));
}

TEST_F(InputFile, MayNameItsGame) {
  EXPECT_EQ(solve("# game connect4 zero-based\n010101\n").out, "010101 18\n");
  const Result clash = solve("# game connect4\n4\n", "--game qubic");
  EXPECT_EQ(clash.status, 2);
  EXPECT_THAT(clash.err, HasSubstr("in.txt:1: the file is of connect4"));
  const Result joined = solve("5\n# game connect4\n4\n");
  EXPECT_EQ(joined.status, 2);
  EXPECT_EQ(joined.out, "5 0\n");
}

TEST_F(InputFile, StopsAtAZeroAmongNumbersFromOne) {
  const Result result = solve("5\n40\n5\n");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.lines(), ElementsAre("5 0", StartsWith("40 error: ")));
  EXPECT_THAT(result.err, HasSubstr("earlier answers are suspect: --zero-based may be meant"));
}

TEST_F(InputFile, IsReadAsEditorsSaveIt) {
  EXPECT_EQ(solve("\xEF\xBB\xBF# game connect4\r\n 121212\t18 \r\n\r\n1212121").out,
            "121212 18\n1212121 -18\n");
  EXPECT_EQ(run("printf '5\\r\\n' | iconv -t UTF-16 | inarow solve --input -").out, "5 0\n");
  EXPECT_THAT(run("echo 5 | iconv -t UTF-16LE | inarow solve --input -").err,
              testing::HasSubstr("with its mark"));
  EXPECT_THAT(run("{ echo 5 | iconv -t UTF-16; printf x; } | inarow solve --input -").err,
              testing::HasSubstr("not valid UTF-16"));
}

TEST_F(InputFile, WithNoPositionIsAnError) {
  for (const char* contents :
       {"", "\n\n", "# game connect4\n", "position,score\n", "[]\n[", "Piskvorky\n"}) {
    const Result result = solve(contents);
    EXPECT_EQ(result.status, 2) << contents;
    EXPECT_NE(result.out + result.err, "") << contents;
  }
}

TEST_F(InputFile, LosesNothingAfterAnOpenQuote) {
  EXPECT_THAT(solve("5\n\"z a1;win\nb2\nb2 \"a1\n").lines(),
              ElementsAre("5 0", HasSubstr("error: "), "b2 0", HasSubstr("error: a quote")));
}

TEST_F(InputFile, InNoEncodingIsBadInput) {
  const Result result = solve('[' + std::string(23, '\0') + '\xf1' + std::string(104, '\0') +
                              "[0, -1, 0gomo\xff\xff\xff" + "0 [5, 0, :\"...");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("in.txt:1: a zero byte"));
}

TEST_F(InputFile, MarksWhatWasNotProved) {
  const std::string options = "--game 10x7,k=4,gravity --time-limit 0.01";
  const Result result = solve("start\n1,2,1,2,1,2\n", options);
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.out, "start unknown\n1,2,1,2,1,2 32\n");
  EXPECT_EQ(solve("start\nnonsense\n", options).status, 2);
}

TEST_F(InputFile, AnswersABadFirstLineOfAPipeAtOnce) {
  for (const std::string line : {"55", "b2,b2", "xxx/.../..."}) {
    const Result result = run("coproc inarow solve --input -\necho " + line + R"( >&"${COPROC[1]}"
      read -r -t 60 line <&"${COPROC[0]}" && echo "$line")");
    EXPECT_THAT(result.out, StartsWith(line + " error: "));
  }
}

TEST_F(InputFile, AnswersEachLineOfAPipeBeforeTheNextArrives) {
  for (const char* threads : {"1", "4"}) {
    const Result result =
        run(std::string("coproc inarow solve --input - --threads ") + threads + R"(
      for position in 5 54; do
        echo $position >&"${COPROC[1]}"
        read -r -t 60 line <&"${COPROC[0]}" && echo "$line"
      done)");
    EXPECT_EQ(result.out, "5 0\n54 2\n");
  }
}

}  // namespace
}  // namespace inarow::test
