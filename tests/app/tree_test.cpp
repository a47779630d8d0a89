#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Tree : public ShellTest {
 protected:
  Json evaluate(const std::string& tree, const std::string& options = "") {
    write("tree", tree);
    const Result result = run("inarow tree tree --json " + options);
    EXPECT_EQ(result.status, 0) << result.err;
    return Json::parse(result.out);
  }
};

TEST_F(Tree, AFlatListFillsACompleteTree) {
  const Json answer = evaluate("[3,15,2,10,12,5,2,23]");
  EXPECT_EQ(answer["value"], 12);
  EXPECT_EQ(answer["leaves_visited"], 8);
  EXPECT_EQ(answer["best_line"], Json::array({"2", "1", "1"}));
  EXPECT_EQ(evaluate("[3,5,6,9,1,2,0,-1]")["leaves_visited"], 5);
  EXPECT_EQ(evaluate("[3,15,2,10,12,5,2,23]", "--minimise")["value"], 3);
  const Json wide = evaluate("[3,12,8,2,4,6,14,5,2]", "--branching 3");
  EXPECT_EQ(wide["value"], 3);
  EXPECT_EQ(wide["leaves_visited"], 7);
  EXPECT_EQ(evaluate("[7]")["value"], 7);
}

TEST_F(Tree, TakesUnevenDepthsAndInfinities) {
  const Json answer = evaluate(R"([[[[10,inf],[5]],[[-10]]],[[[7,5],["-inf"]],[[-7,-5]]]])");
  EXPECT_EQ(answer["value"], -7);
  std::vector<Json> below_root;
  for (const Json& node : answer["tree"]) {
    if (node["parent"] == 0) below_root.push_back(node["value"]);
  }
  EXPECT_EQ(below_root, std::vector<Json>({-10, -7}));
  EXPECT_EQ(evaluate("[1,[2,[3,0.5]]]")["value"], 2);
  EXPECT_EQ(evaluate("[[-inf],[-Infinity]]")["value"], "-inf");
  EXPECT_EQ(evaluate("\xEF\xBB\xBF [ 1 ,\r\n +inf ]\r\n")["value"], "inf");
}

TEST_F(Tree, IsReadAsProgramsHaveIt) {
  for (const char* text :
       {"((3,5),(2,9))", "{{3, 5}, {2, 9}}", "[(3, 5), (2, 9)]", "scores = [3,5,2,9]",
        "int leaves[4] = {3, 5, 2, 9};\n", "Tree=3 5 2 9;"})
    EXPECT_EQ(evaluate(text)["tree"], evaluate("[[3,5],[2,9]]")["tree"]) << text;
  for (const auto& [text, cause] :
       {std::pair{"[(3,5],[2,9)]", "column 6: a ',' or ')' is expected"},
        {"x = {1,2", "column 9: a '}' is missing"},
        {"a = [1,2]; b = [3,4]", "column 12: there is more"},
        {"[1,2] = [3,4]", "column 7: there is more"},
        {"[0x10,2]", "'0x10' is not a number"}}) {
    write("tree", text);
    EXPECT_THAT(run("inarow tree tree").err, HasSubstr(cause)) << text;
  }
}

TEST_F(Tree, ShowsWindowsAndWhatWasPruned) {
  EXPECT_THAT(
      run("echo '[[3,5],[0,9]]' | inarow tree - --dot drawing").out,
      AllOf(HasSubstr("  2: min 0  window [3, inf]\n    1: leaf 0\n    2: leaf 9  pruned\n"),
            HasSubstr("Value: 3\nBest line: root > 1 > 1\n")));
  EXPECT_THAT(read("drawing"),
              AllOf(HasSubstr("6 [label=\"9\", style=dashed"), HasSubstr("0 -> 1")));
}

TEST_F(Tree, SearchesARealPosition) {
  const Json start = Json::parse(run("inarow tree --position start --plies 1 --json").out);
  EXPECT_EQ(start["nodes"], 549946);
  EXPECT_EQ(start["nodes_visited"], 20866);
  EXPECT_EQ(start["leaves"], 255168);
  EXPECT_EQ(start["tree"].size(), 10);
  EXPECT_EQ(start["tree"][5]["board"], ".../.x./...");
  const Json won = Json::parse(run("inarow tree --position .x./.o./oxx --classroom --json").out);
  EXPECT_EQ(won["value"], 10);
  EXPECT_EQ(won["tree"][1]["value"], 8);
  EXPECT_EQ(won["best_line"], Json::array({"c3"}));
  EXPECT_THAT(run("inarow tree --game connect4 --position start").err,
              HasSubstr("over 10000000 nodes"));
}

TEST_F(Tree, IsReadAsTextbooksPrintIt) {
  EXPECT_EQ(evaluate("3,5,2,9")["value"], 3);
  EXPECT_EQ(evaluate("3 15 2 10\n12 5 2 23\n")["value"], 12);
  EXPECT_EQ(evaluate("[[−3, ∞], [−∞, 7]]")["value"], -3);
}

TEST_F(Tree, AMalformedOneIsRefusedWithItsPlace) {
  std::string long_list = "[[1]";
  for (int leaf = 0; leaf < 300'000; ++leaf) long_list += ",1";
  for (const auto& [tree, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "line 1, column 1: a number or a list"},
           {"[1,\n [2, x]]", "tree: line 2, column 6: 'x' is not a number"},
           {"[[1],[]]", "column 7: a number or a list is expected, and a list cannot be empty"},
           {"[[1,2]", "a ']' is missing"},
           {"[1 2]", "column 4: a ',' or ']'"},
           {"1,2]", "more after the end"},
           {"1,[2,3]", "needs brackets around the whole"},
           {"1,2,", "column 5: a number or a list"},
           {"[1,2]]", "more after the end"},
           {"[nan,1]", "'nan' is not"},
           {"[\"3\",1]", "is not a number"},
           {"[1e999,1]", "cannot be held"},
           {"[9007199254740993,1]", "cannot be held"},
           {"[1,2,3]", "3 is not a power of the branching, 2"},
           {std::string(100'000, '['), "over 200 deep"},
           {long_list + ']', "over 300,000 nodes"}}) {
    write("tree", tree);
    const Result result = run("inarow tree tree");
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  EXPECT_THAT(run("yes 1 | inarow tree -").err, HasSubstr("bytes long"));
  EXPECT_EQ(run("inarow tree").status, 2);
}

}  // namespace
}  // namespace inarow::test
