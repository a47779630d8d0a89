#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/verified.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Prove : public ShellTest {};

TEST_F(Prove, WritesWhatCheckAccepts) {
  for (const auto& [game, result] : {std::pair{"tictactoe", "draw"},
                                     {"4x4,k=3", "win"},
                                     {"4x4,k=4", "draw"},
                                     {"3x3,k=3,misere", "draw"},
                                     {"6x4,k=4,gravity", "loss"}}) {
    const Json proved =
        Json::parse(run(std::string("inarow prove --json --output p --game ") + game).out);
    const Result checking = run("inarow check p --json");
    const Json checked = Json::parse(checking.out);
    EXPECT_EQ(checking.status, 0);
    EXPECT_EQ(checked["valid"], true);
    EXPECT_EQ(checked["game"], game);
    EXPECT_EQ(checked["result"], result);
    for (const char* key : {"game", "position", "result", "lemmas"})
      EXPECT_EQ(checked[key], proved[key]);
  }
}

// Version 1 as docs/proofs.md gives it. Every later release must accept this text.
TEST_F(Prove, TheDocumentedProofHolds) {
  const Result result =
      run("sed -n '/^inarow-proof 1$/,/^end$/p' " INAROW_SOURCE "/docs/proofs.md | inarow check -");
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.out, HasSubstr("The proof holds: in tictactoe"));
}

TEST_F(Prove, CheckNamesTheFlawAndItsLine) {
  ASSERT_EQ(run("inarow prove b2 a2 --output p").status, 0);
  EXPECT_EQ(run("sed 's/$/\\r/' p | inarow check -").status, 0);

  const Result cut = run("sed '$d' p > cut; inarow check cut --json");
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.out,
              AllOf(HasSubstr(R"("result":"unknown","valid":false)"), HasSubstr("cut short")));
  const Result lie = run("sed 's/x win$/x loss/' p > lie; inarow check lie");
  EXPECT_EQ(lie.status, 1);
  EXPECT_THAT(lie.out, HasSubstr("lie:11: this is not the strategy that the claim needs"));
  EXPECT_EQ(run("inarow check p --game 3x3,k=3,misere").status, 1);
  EXPECT_EQ(run("cat p p | inarow check -").status, 1);
}

TEST_F(Prove, CheckRefusesOtherFiles) {
  write("newer", "inarow-proof 5\n");
  write("other", "b2 0\n");
  for (const auto& [file, cause] : {std::pair{"newer", "not version 1"},
                                    {"other", "not an inarow proof"},
                                    {"/dev/null", "empty"},
                                    {"missing", "cannot read"}}) {
    const Result result = run(std::string("inarow check ") + file);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, AllOf(HasSubstr(file), HasSubstr(cause)));
  }
}

TEST_F(Prove, AFailureLeavesTheOlderFileWhole) {
  write("p", "older");
  EXPECT_EQ(run("inarow prove --game 9,7,4,gravity --time-limit 0.05 --output p").status, 3);
  EXPECT_EQ(run("inarow prove b2 b2 --output p").status, 2);
  EXPECT_EQ(run("ln -s p q; inarow prove --game 9,7,4,gravity --time-limit 0 --output q").status,
            3);
  EXPECT_EQ(read("p"), "older");
  EXPECT_EQ(run("ls").out, "p\nq\n");
  EXPECT_EQ(run("inarow prove --output /dev/full").status, 3);
  EXPECT_EQ(run("inarow prove --output no/such/folder").status, 2);
}

TEST_F(Prove, BlocksLinesThatDoNotCrossForAShortProofOfADraw_Slow) {
  const Result result =
      run("inarow prove --game 4x3x2,k=4,gravity --threads 1 --output a >&2 && inarow check a >&2 "
          "&& wc -l <a");
  ASSERT_EQ(result.status, 0);
  EXPECT_LT(std::stoi(result.out), 20'000);
}

class OtherCheckers : public ShellTest {
 protected:
  /// The same status as `inarow check`, and the same claim or the same line of a flaw.
  void expect_as_check(const std::string& checker) const {
    run("inarow prove --game 4,4,4 b2 --output good; sed 's/$/\\r/' good >crlf; "
        "{ printf '\\357\\273\\277'; cat good; } >marked; head -c -1 good >unended; "
        "{ printf '# caf\\351\\n\\n'; cat good; } >commented; head -n -1 good >cut; "
        "sed 's/ draw$/ win/' good >false; echo text >text; : >empty; mkdir folder; "
        "{ cat good; printf '#%05000d' 0; } >long; sed '1s/ .$/ 5/' good >newer; "
        "sed '1s/ .$/ 4/' good >4; sed \"s/^root/&$(printf %9000s)/\" 4 >wide; "
        "sed \"s/^end/&$(printf %17000s)/\" 4 >wider; sed 's/^symmetry 0/symmetry -0/' good "
        ">signed; "
        "cp '" INAROW_SOURCE "'/tests/released/*/files/*.proof .");
    const std::vector<std::vector<std::string>> files_by_status{
        {"good", "crlf", "marked", "unended", "commented", "wide", "- <good", "attacks.proof",
         "paired.proof", "misere.proof", "gravity.proof"},
        {"cut", "false", "long", "wider", "signed"},
        {"text", "empty", "newer", "missing", "folder", "/dev/zero"}};
    for (int status = 0; status < 3; ++status) {
      for (const std::string& file : files_by_status[status]) {
        const Result other = run(fmt::format("{} {}", checker, file));
        EXPECT_EQ(other.status, status) << file;
        EXPECT_EQ(run("inarow check " + file).status, status) << file;
        EXPECT_EQ(other.out, run("inarow check " + file + " | head -1").out) << file;
      }
    }
  }
};

TEST_F(OtherCheckers, TheFolderStandsAloneAndExitsAsCheckDoes_Slow) {
  // A copy of the folder has nothing else to include.
  ASSERT_EQ(
      run("cp -r '" INAROW_SOURCE "/verify/checker' . && c++ -std=c++20 checker/*.cpp -o alone")
          .status,
      0);
  expect_as_check("./alone");
}

TEST_F(OtherCheckers, TheVerifiedOneExitsAsCheckDoes) {
  if (!has_verified_programs()) GTEST_SKIP() << kNeedsLean;
  expect_as_check("\"$INAROW_VERIFIED\"/verified-check");
}

}  // namespace
}  // namespace inarow::test
