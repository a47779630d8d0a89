#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "formats/text.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kSamples = INAROW_SOURCE "/tests/samples/";

class InputFormats : public ShellTest {
 protected:
  Result ask(const std::string& command, const std::string& contents) const {
    write("in.txt", contents);
    return run("inarow " + command + " --input in.txt");
  }
};

struct SampleFile {
  std::string name;
  std::string answers;
  std::string wrong_label;  ///< A command of sed.
};

void PrintTo(const SampleFile& sample, std::ostream* out) { *out << sample.name; }

class SampleFiles : public ShellTest, public testing::WithParamInterface<SampleFile> {
 protected:
  Result through(const std::string& filter, const std::string& command) const {
    return run("(" + filter + ") <'" + kSamples + GetParam().name + "' >saved; inarow " + command +
               " --input saved");
  }
};

TEST_P(SampleFiles, GiveTheSameAnswersHoweverTheyAreSaved) {
  std::vector<std::string> filters{"cat",
                                   R"(printf '\xEF\xBB\xBF'; cat)",
                                   "iconv -t UTF-16",
                                   R"(sed '1s/^/\xef\xbb\xbf/' | iconv -t UTF-16BE)",
                                   R"(sed 's/$/\r/' | iconv -t UTF-16)",
                                   R"(tr '\n' '\r')",
                                   "head -c -1",
                                   "sed G",
                                   "sed 's/^/  /; s/$/ \t/'",
                                   R"(sed 's/"/""/g; s/.*/"&"/')"};
  if (GetParam().name.ends_with(".csv") || GetParam().name.ends_with(".data")) {
    filters.insert(filters.end(), {"tr , ';'", R"(tr , '\t')", "sed 's/,/ , /g'", "sed 's/$/,,/'",
                                   R"(sed 's/[^,]*/"&"/g')", "sed 'a,,,'"});
  }
  if (GetParam().name.ends_with(".csv")) {
    filters.insert(filters.end(), {"echo 'Board, score and more'; echo; cat", "echo sep=,; cat",
                                   "sed '1s/^/,/; 2,$s/^/7,/'"});
  }
  for (const std::string& filter : filters) {
    const Result result = through(filter, "solve");
    EXPECT_EQ(result.out + result.err, GetParam().answers) << filter;
    EXPECT_EQ(through(filter, "verify").status, 0) << filter;
  }
}

TEST_P(SampleFiles, HaveAWrongLabelFound) {
  const Result result = through("sed '" + GetParam().wrong_label + "'", "verify --json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("\"mismatches\":1,"));
}

const std::string kFinished = "xxx/oo./... -3\nooo/xx./x.. -2\nxox/xoo/oxx 0\n";
const std::string kMiddle = "......./......./......./......./.oxox.o/oxoxxxo ";
const std::string kLate = "o....../x....../o....../x....../x....../xxoo... ";

INSTANTIATE_TEST_SUITE_P(
    Quick, SampleFiles,
    testing::Values(SampleFile{"uci-tictactoe.csv", kFinished, "s/true/false/"},
                    SampleFile{"uci-tictactoe.arff", kFinished, "s/b,positive/b,negative/"}));
INSTANTIATE_TEST_SUITE_P(
    Slow, SampleFiles,
    testing::Values(SampleFile{"uci-tictactoe.data", kFinished, "3s/negative/positive/"},
                    SampleFile{"uci-connect4.data", kMiddle + "7\n", "s/win/draw/"},
                    SampleFile{"kaggle.jsonl", kMiddle + "7\n" + kLate + "4\n", "s/-99/0/"},
                    SampleFile{"table.csv", "226744515337 7\n121212 18\n", "s/,18/,17/"},
                    SampleFile{"lines.txt", "226744515337 7\n121212 18\n", "s/ win/ loss/"}));

TEST_F(InputFormats, ReadsBoardsAsPeopleTypeThem) {
  const Result result = ask("solve",
                            "X-O/-x-/___\nxbobxbbbb\nx.o\n.x.\n...\n\n"
                            " X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |\n"
                            "x - o\n- x -\n\n5\n");
  EXPECT_THAT(result.lines(),
              ElementsAre("X-O/-x-/___ 0", "xbobxbbbb 0", "x.o/.x./... 0", "x.o/.x./... 0",
                          HasSubstr("has 2 rows, and the game has 3 (in.txt:12)"), "5 0"));
}

TEST_F(InputFormats, ReadsWhatPeoplesProgramsWriteOrSaysWhyNot_Slow) {
  const std::string folder = kSamples + "inputs/";
  const std::vector<std::string> rows = run("tail -n +2 '" + folder + "index.tsv'").lines();
  ASSERT_EQ(rows.size(), 40);
  for (const std::string& row : rows) {
    const auto fields = split(row, "\t");
    const std::string path = fmt::format("'{}{}'", folder, fields[0]);
    const Result result = run(fmt::format(
        R"(set -o pipefail; inarow solve --json {} {} | sed -nE 's/.*"score":(-?[0-9]+).*/\1/p' | xargs)",
        fields[2] == "yes" ? "--game " + std::string(fields[1]) : "",
        fields[0].ends_with(".argument") ? "\"$(cat " + path + ")\"" : "--input " + path));
    const bool is_refused = fields[3] == "yes" && result.status == 2;
    EXPECT_EQ(result.out, is_refused ? "\n" : std::string(fields[4]) + '\n') << row << result.err;
  }
}

TEST_F(InputFormats, ReadsWhatTutorialsAndLanguagesPrint) {
  for (const char* text :
       {"X | O |  \n---------\n  |   | X\n---------\n  |   |  \n",
        "xo.\n..x\n...\n123\n",
        "X|O|_\n_|_|X\n | | \n",
        "7,8,9,4,5,6,1,2,3\nx,o,b,b,b,x,b,b,b\n",
        "X\tO\t\t\t\tX\t\t\t\n",
        "[[X, O,  ], [ ,  , X], [ ,  ,  ]]\n",
        "board = [[1, -1, -0.], [0, 0, 1], [0, 0, 0]]\n",
        "array([['X', 'O', ''],\n ['', '', 'X'],\n ['', '', '']], dtype='<U1')\n",
        "tensor([1, 2, 0, 0, 0, 1, 0, 0, 0], device='cuda:0')\n",
        "[X][O][ ]\n[ ][ ][X]\n[ ][ ][ ]\n",
        "{{1, 2, 0}, {0, 0, 1}, {0, 0, 0}}\n",
        "| | A | B | C |\n|-|-|-|-|\n| 1 | X | O | |\n| 2 | | | X |\n| 3 | | | |\n",
        "|   |   |   |\n|---|---|---|\n| X | O |   |\n|   |   | X |\n|   |   |   |\n",
        "| | A | B | C |\n| - | - | - | - |\n| 1 | X | O | |\n| 2 | | | X |\n| 3 | | | |\n",
        "| X | O |   |\n|---|---|---|\n|   |   | X |\n|   |   |   |\n",
        "```text\nxo.\n..x\n...\n```\n",
        "board = [\n ['X', 'O', None],\n [None, None, 'X'],\n [None, None, None],\n]\n",
        R"({"squares": ["X", "O", null, null, null, "X", null, null, null]})",

        "r0c0,r1c0,r2c0,r0c1,r1c1,r2c1,r0c2,r1c2,r2c2\n1,0,0,2,0,0,0,1,0\n",
        "x1y1,x1y2,x1y3,x2y1,x2y2,x2y3,x3y1,x3y2,x3y3\nx,,,o,,,,x,\n",
        "C,E,N,NE,NW,S,SE,SW,W\nb,x,o,b,x,b,b,b,b\n",
        "const board = ['X', 'O', null, null, null, 'X', null, null, null];\n",
        "xo.\n..x\n...\n# X to move and win\n",
        "X just moved\nxo.\n..x\n...\n",
        "id,c_0_0,c_0_1,c_0_2,c_1_0,c_1_1,c_1_2,c_2_0,c_2_1,c_2_2\n1,x,o,,,,x,,,\n",
        R"(bottom_left,bottom_mid,bottom_right,center,mid_left,mid_right,top_mid,top_left,top_right
b,b,b,b,b,x,o,x,b)"}) {
    EXPECT_EQ(ask("solve", text).out, "xo./..x/... 0\n") << text;
  }
  EXPECT_EQ(ask("solve", R"({"board": "xo   x   "})").out, "xo...x... 0\n");
  EXPECT_EQ(ask("solve", "xo.\n..x\n...\n5\n123\n").out, "xo./..x/... 0\n5 0\n123 0\n");
  EXPECT_EQ(ask("solve", "1 2 3\n4 X 6\n7 8 9\n").out, ".../.x./... 0\n");
  const std::string gap = " [0, 0, 0, 0, 0, 0, 0],\n", stones = " [1, 2, 0, 0, 0, 0, 0],\n";
  EXPECT_EQ(ask("solve", "[\n" + gap + gap + gap + stones + stones + stones + "]\n").out,
            "......./......./......./xo...../xo...../xo..... 18\n");
  EXPECT_EQ(ask("solve", "X\t\t\n\tO\t\n\t\tX\n").out, "x../.o./..x 0\n");
  const std::string rule = " --- --- ---\n";
  EXPECT_EQ(
      ask("solve", rule + "| X | O |   |\n" + rule + "|   |   | X |\n" + rule + "|   |   |   |\n")
          .out,
      "xo./..x/... 0\n");
  const std::string ruled = "X| | \n-+-+-\n |O| \n-+-+-\n | |";
  EXPECT_EQ(ask("solve", ruled + " \n" + ruled + "X\n").out, "x../.o./... 0\nx../.o./..x 0\n");
  EXPECT_EQ(ask("solve", "54 100\n51 200\n").out, "54 2\n51 0\n");
  EXPECT_EQ(ask("solve", "5;;\n;;\n54;2;\n").out, "5 0\n54 2\n");
  EXPECT_EQ(ask("solve", "x x .\no o .\n. . .\n\nO to move\n").out, "xx./oo./... 3\n");
  EXPECT_EQ(ask("solve", "___ ___ ___\n5\n").out, "_________ 0\n5 0\n");
  EXPECT_EQ(ask("solve", "---------\n5\n").out, "--------- 0\n5 0\n");
  EXPECT_THAT(ask("solve --json", "x . .\no . .\n. . .\nO to move: a win\n").out,
              HasSubstr(R"("to_move":"o")"));
}

TEST_F(InputFormats, AccountsForEveryColumn) {
  EXPECT_EQ(ask("solve", "Next Player,board\n2,xx./oo./...\n").out, "xx./oo./... 3\n");
  EXPECT_EQ(ask("solve", "game,turn,moves,player_name\n17,3,541,Ann\n").out, "541 -2\n");
  EXPECT_EQ(ask("solve", "mode,misere,gravity,moves\ntrain,false,0,54\n").out, "54 2\n");
  EXPECT_EQ(ask("solve", "id,m1,m2,m3,winner\n1,5.0,4.0,,x\n").out, "5,4 2\n");
  EXPECT_EQ(ask("solve", "board,mask\n.../ox./...,111001111\n").out, ".../ox./... 2\n");
  EXPECT_EQ(ask("solve --game 4,3,3", "a,b,c,d,e,f,g,h,i,j,k,l\nx,x,b,b,o,o,b,b,b,b,b,b\n").out,
            "xx../oo../.... 4\n");
  EXPECT_EQ(ask("solve", "note,position\n% of games,54\n%,5\n").out, "54 2\n5 0\n");
  EXPECT_EQ(ask("solve", "# game: Connect Four\n121212\n").out, "121212 18\n");
  for (const auto& [contents, cause] : std::vector<std::pair<std::string, std::string>>{
           {"board,player\nxx./oo./...,first\n", "the player 'first' is not x or o"},
           {"board,last_player\nxx./oo./...,x\n", "may say who is to move"},
           {R"({"board":"xx./oo./...","isXTurn":false})", "may say who is to move"},
           {"board,who\nxx./oo./...,2\n", "may say who is to move"},
           {"Turn: 2\nxx.\noo.\n...\n", "may say who is to move"},
           {"board,player\nxxx/oo./o..,\n", "is not x or o"},
           {R"({"board":"xx./oo./...","meta":{"to_move":"o"}})", "may say who is to move"},
           {R"({"board":"xx./oo./...","o_to_move":1})", "may say who is to move"},
           {R"([{"board":"xx./oo./..."},)", "the array is not closed"},
           {"board,position\nxx./oo./...,6\n", "the board is another position"},
           {"O to move\nboard,score\nxx./oo./...,3\n", "in a column to_move"},
           {"# O to move\nxx.\noo.\n...\n", "a comment says that O is to move"},
           {"xx./oo./... # turn: O\n", "a comment says that O is to move"},
           {"xx.\noo.\n...\n# O to move\n", "a comment says that O is to move"},
           {"# Yellow to move\nrr./yy./...\n", "a comment says that O is to move"},
           {"xx./oo./... O to move\n5\n", "in.txt:1"},
           {"tl,tm,tr,ml,mm,mr,bl,bm,br,moves\nx,o,b,b,b,x,b,b,b,3\n", "is another position"},
           {R"({"squares":["X","O",null,null,null,"X",null,null,null],"moves":3})",
            "is another position"},
           {"board,player_id\nxx./oo./...,2\n", "may say who is to move"},
           {"position,mask\n-,-\n1,129\n", "looks like a bitboard"},
           {"to_win,moves\n4,54\n", "the to_win is 4"},
           {"board,p\nxx./oo./...,2\n", "may say who is to move"},
           {"board,colour\nxx./oo./...,2\n", "may say who is to move"},
           {"5\"4 2\n", "a quote is opened"},
           {"name,moves\nTotal,54\n", "a row of totals"},
           {"1,2 3,5\n", "a row and a column"},
           {"   0  1  2\n0  X     O\n1  O  X\n2     X  O\n", "row 1 has 2 cells"},
           {"0 1 2\n000\n120\n00\n", "row 3 has"},
           {"1 201\n2 112\n3 20\n", "--format drawings or --format lines"},
           {"width,moves\n4,54\n", "the width is 4"},
           {"win_length,moves\n2,54\n", "the win_length is 2"},
           {"gravity,moves\ntrue,54\n", "the gravity is true"},
           {"rules,moves\nMisere,54\n", "the rules is misere"},
           {R"({"board":"x...o....","settings":{"misere":true}})", "but the game is tictactoe"},
           {"Misere positions\nmoves\n54\n", "--game settles it"},
           {"board,next_move_by\nxx./oo./...,2\n", "may say who is to move"},
           {"board,first_player\nxx./oo./...,2\n", "may say who is to move"},
           {"one,two,three,four,five,six,seven,eight,nine\nb,x,o,b,x,b,b,b,b\n",
            "which cell is which"},
           {R"({"board":"xx./oo./...","active":"o"})", "may say who is to move"},
           {"board,status\nxx./oo./...,Next player: O\n", "may say who is to move"},
           {"O goes first\nxx.\noo.\n...\n", "write that as: O to move"},
           {R"({"board":1,"moves":"519"})", "may both hold positions"},
           {"move_number,position\n2,5\n", "looks like move 2 of a game"},
           {"move_number,ply,position\n,2,5\n", "looks like move 2 of a game"},
           {"top,mid,low\nx.o,.x.,..o\n", "no column named position"},
           {"xx.\noo.\n...\nc b a\n", "has 4 rows"},
           {"game_id,row,col\n1,2,3\n", "no column named position"},
           {"board,turn\nx../o../...,2\n", "may be O, or count the moves"},
           {"game,moves\nchess,54\n", "the game 'chess' is not known"},
           {"# Openings of Connect 4\n54\n", "--game settles it"},
           {"move1,move2,move3\n5,,4\n", "among the moves"},
           {"position," + std::string(70'000, 'a') + ",to_move\n5,1,o\n", "header is longer"}}) {
    const Result result = ask("solve", contents);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.out + result.err, HasSubstr(cause));
  }
}

TEST_F(InputFormats, FindsTheSideToMoveAboveOrBelowADrawing) {
  const std::string board = "x . .\no . .\n. . .\n";
  const auto sides = [&](const std::string& contents) {
    write("in.txt", contents);
    return run(R"sh(inarow solve --json --input in.txt | sed -E 's/.*"to_move":"(.)".*/\1/' | xargs)sh")
        .out;
  };
  EXPECT_EQ(sides("O to move\n" + board), "o\n");
  EXPECT_EQ(sides("Turn: O\n\n" + board + "\nCurrent player: X\n" + board), "o x\n");
  EXPECT_EQ(sides(board + "Player O's turn\n\n" + board), "o x\n");
  EXPECT_EQ(sides(board + "\nO to move\n" + board), "x o\n");
  EXPECT_EQ(sides(board + "\nO to move:\n\n" + board), "x o\n");
  EXPECT_EQ(sides(board + "O to move:\n"), "o\n");
  EXPECT_EQ(sides("board,winning_player\nx../o../...,1\n"), "x\n");
  EXPECT_EQ(sides("R . .\nB . .\n. . .\nBlack to move\n"), "o\n");
  EXPECT_EQ(sides("board,to_move\nr../b../...,black\nw../b../...,black\n"), "o x\n");
  EXPECT_EQ(sides("game,turn,board\ng1,0,.../.../...\ng1,2,x../o../...\n"), "x x\n");
  EXPECT_EQ(sides("board,to_move,last_player\nx../o../...,o,x\n"), "o\n");
  EXPECT_EQ(sides("moves,player,first_player\n519,alice,x\n"), "o\n");
  EXPECT_EQ(sides("moves,player\n51,0\n519,1\n"), "x o\n");
  EXPECT_EQ(sides("board,winner\nx../o../...,o\n"), "x\n");
  EXPECT_EQ(sides("5 # x to move\n"), "o\n");
  EXPECT_EQ(sides("# O to move\n5\nx../o../...\n"), "o x\n");
  EXPECT_EQ(sides("x../o../...\nO to move\n"), "o\n");
  EXPECT_EQ(sides("O’s turn\n" + board), "o\n");
  EXPECT_EQ(sides(board + "# O to move\n5\n"), "x o\n");
  EXPECT_EQ(sides("Side to move: O\n" + board), "o\n");
  EXPECT_EQ(sides("```\n" + board + "```\n\n**O to move**\n"), "o\n");
  for (const char* above : {"O to move\nBoard:\n", "Puzzle 7\nO to move\n"})
    EXPECT_EQ(sides(above + board), "o\n");
  EXPECT_EQ(sides(R"({"board":"x../o../...","xIsNext":false})"), "o\n");
  EXPECT_EQ(sides("board,whose_turn\nx../o../...,2\nxxx/oo./o..,o\n"), "o o\n");
  EXPECT_THAT(ask("solve", "O to move\n").err, HasSubstr("in.txt:1: a side to move"));
}

TEST_F(InputFormats, ReadsARowOfGapsAsTheEmptyBoard) {
  EXPECT_EQ(ask("solve", "a1,b1,c1,a2,b2,c2,a3,b3,c3\nx,,,,o,,,,\n,,,,,,,,\n").out,
            ".../.o./x.. 0\n.../.../... 0\n");
  EXPECT_EQ(ask("solve", "a1,b1,c1,a2,b2,c2,a3,b3,c3\n,,,,,,,,\nx,,,,o,,,,\n").out,
            ".../.../... 0\n.../.o./x.. 0\n");
  EXPECT_EQ(ask("solve", "id,a1,b1,c1,a2,b2,c2,a3,b3,c3\n7,x,,,,o,,,,\n,,,,,,,,,\n").out,
            ".../.o./x.. 0\n");
}

TEST_F(InputFormats, KeepsEmptyFieldsAtTheEndsOfARowWithTabs) {
  EXPECT_EQ(ask("solve", "\tposition\n0\t5\n1\t54\n").out, "5 0\n54 2\n");
  EXPECT_EQ(ask("solve", "note\tposition\tscore\n\t5\t\n").out, "5 0\n");
  EXPECT_EQ(ask("solve", "a1\tb1\tc1\ta2\tb2\tc2\ta3\tb3\tc3\n\t\t\t\tx\t\t\t\t\n").out,
            ".../.x./... 0\n");
}

TEST_F(InputFormats, TellsOpenSpielsStatesFromGamesOfOneMove) {
  const auto answers = [&](const std::string& contents) {
    return ask("solve --format openspiel", contents).out;
  };
  EXPECT_EQ(answers("4\n3\n4, 3\n\n0\n"), "4 0\n3 0\n4,3 2\nstart 0\n0 0\n");
  EXPECT_EQ(answers("\n\n4\n\n4\n3\n"), "start 0\n4 0\n4,3 2\n");
  EXPECT_THAT(ask("solve --format openspiel", "4\n3\n").err, HasSubstr("one state or a game each"));
}

TEST_F(InputFormats, AnswersADrawingInAPipeBeforeMoreArrives) {
  EXPECT_EQ(run(R"(coproc inarow solve --input -
      for text in 'x . .\no . .\n. . .\n' '1 2 3\n54\n'; do
        printf "$text" >&"${COPROC[1]}"
        read -r -t 60 line <&"${COPROC[0]}" && echo "$line"
      done)")
                .out,
            "x../o../... 2\n54 2\n");
}

TEST_F(InputFormats, DoesNotGiveALateSideToTheNextBoard) {
  const Result result = run(R"(mkfifo answers
      (printf 'x . .\no . .\n. . .\n'; read -r line <answers; printf 'O to move\n\nx../o../...\n') |
        inarow solve --input - >answers)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(":4: a side to move came after its position"));
}

TEST_F(InputFormats, GivesTheSameResultHoweverSlowlyTheBytesArrive_Slow) {
  for (const char* text : {"1 2 3\nx . o\n. x .\n. . .\n", "120\n010\n000\n",
                           "Title\nmoves,score\n54,2\n", "1. b2\n2. a1\n", "5412,3\n5413,2\n"}) {
    write("in.txt", text);
    const Result at_once = run("inarow solve --input - <in.txt");
    const Result slowly = run(
        "while read -r line; do echo \"$line\"; sleep 0.3; done <in.txt | inarow solve --input -");
    EXPECT_EQ(slowly.out + slowly.err, at_once.out + at_once.err) << text;
  }
}

TEST_F(InputFormats, SaysHowAFileWasRead) {
  EXPECT_THAT(ask("solve --json", "moves\n54\n").out,
              HasSubstr(R"("game":"tictactoe","format":"csv")"));
  EXPECT_THAT(ask("review --json", "1. b2 a1\n").out, HasSubstr(R"("format":"numbered")"));
  EXPECT_THAT(ask("analyze --json", "55\n").out,
              HasSubstr(R"("game":"tictactoe","format":"lines")"));
  write("in.txt", "x . o\n. x .\n. . .\n");
  EXPECT_THAT(run("script -qec 'inarow solve --input in.txt >/dev/null' /dev/null </dev/null").out,
              HasSubstr("in.txt: read as drawings, for tictactoe"));
}

TEST_F(InputFormats, ReadsOpenSpiel) {
  EXPECT_EQ(ask("solve", ".......\n.......\n.......\nxo.....\nxo.....\nxo.....\n").out,
            "......./......./......./xo...../xo...../xo..... 18\n");
  EXPECT_EQ(ask("solve", "x(1,1) o(1,0)\n['x(1,1)', 'o(0,0)']\n").out, "b2,a2 2\nb2,a3 0\n");
  EXPECT_EQ(ask("solve --game connect4", "x0 o1 x0 o1 x0 o1\n").out, "1,2,1,2,1,2 18\n");
  EXPECT_EQ(ask("solve --format openspiel", "[4, 3]\n4, 3\n4 3 0\n\n4\n3\n\n[]\n").out,
            "4,3 2\n4,3 2\n4,3,0 -2\nstart 0\n4,3 2\nstart 0\n");
  EXPECT_THAT(ask("solve", "[4, 3]\n").out, HasSubstr("may count from 0 or from 1"));
}

TEST_F(InputFormats, TakesNumbersAmongStonesForScoresOnlyInADrawing) {
  EXPECT_EQ(ask("solve", "x 1 2\no 0 0\nx 2 0\n").out, "x../o../x.. 0\n");
  EXPECT_EQ(ask("solve", "['x', 2, 3, 'o', 5, 6, 'x', 8, 9]\n").out, "x../o../x.. 0\n");
  EXPECT_EQ(ask("solve", "x(1,2) o(0,0) x(2,0);;\n").out, "c2,a3,a1 0\n");
  for (const char* text : {"x(1,2) o(0,0) x(1,2)\n", "[x, 1, 2, o, 0, 0, x, 2, 0]\n"})
    EXPECT_THAT(ask("solve", text).out, HasSubstr(" error: ")) << text;
}

TEST_F(InputFormats, AccountsForWhatFollowsAnArray) {
  const std::string array = "np.array([1, 0, 0, 2, 0, 0, 0, 0, 0], dtype=int8)";
  EXPECT_EQ(ask("verify", array + " win\n").status, 0);
  EXPECT_EQ(ask("verify", array + " loss\n").status, 1);
  EXPECT_EQ(ask("solve", array + " and O begins\n").status, 2);
}

TEST_F(InputFormats, ReadsObservationsWithTheirRules) {
  const std::string rules = "'configuration': {'columns': 3, 'rows': 2, 'inarow': 2}";
  const std::string python =
      "{'observation': {'board': [0,0,0, 0.0,1.0,0], 'mark': 2, 'x': None}, " + rules +
      ", 'done': False}";
  EXPECT_EQ(ask("solve", python).out, ".../.x. -2\n");
  EXPECT_EQ(ask("solve", "[\n" + python + ",\n" + python + "]").lines().size(), 2);
  EXPECT_THAT(ask("solve", "{\n \"board\": [0,0,0,\n 0,1,0],\n \"mark\": 1,\n" + rules + "\n}").out,
              HasSubstr("o is to move here, but the file says x (in.txt:1)"));
  EXPECT_THAT(ask("solve", "{\"position\": \"5\"\n{\"position\": \"54\"}\n").lines(),
              ElementsAre(HasSubstr("not closed"), "54 2"));
}

TEST_F(InputFormats, ReadsTheConnectFourBenchmarks) {
  EXPECT_EQ(ask("solve --format pons", "121212 18\n").out, "121212 18\n");
  EXPECT_EQ(ask("solve --format pons --zero-based", "010101 18\n").out, "010101 18\n");
  EXPECT_THAT(ask("solve", "121212 18\n").out, HasSubstr("unless --game names another"));
  EXPECT_EQ(ask("solve --format fhourstones --game 3,3,3", "5\n\n").out, "5 0\nstart 0\n");
}

TEST_F(InputFormats, ReadsTablesOfOtherShapes) {
  EXPECT_EQ(ask("solve --column line", "id;line\n1;5,4\n").out, "5,4 2\n");
  EXPECT_EQ(ask("solve", "position\n5,4\n\"5,1\"\n").out, "5,4 2\n5,1 0\n");
  EXPECT_EQ(ask("solve", "note,board\n\"a, b\",\"...\nox.\n...\"\n").out, ".../ox./... 2\n");
  EXPECT_EQ(ask("solve", "# position,score\n54,2\n").out, "54 2\n");
  EXPECT_EQ(ask("solve", "#,position\n1,5\n# a, b\n#2,54\n").out, "5 0\n54 2\n");
  EXPECT_EQ(ask("solve", "\"5\";\"\"\n").out, "5 0\n");
  EXPECT_EQ(ask("solve", "541,-2\n54,2\n").out, "541 -2\n54 2\n");
  EXPECT_EQ(ask("solve", "5,4;2\n\"54\";\"2\"\n").out, "5,4 2\n54 2\n");
  EXPECT_EQ(ask("solve", "class,c1,b1,a1,c2,b2,a2,c3,b3,a3\n?,b,b,b,b,x,o,b,b,b\n").out,
            ".../ox./... 2\n");
}

TEST_F(InputFormats, NamesWhatIsAmbiguous) {
  const auto complaint = [&](const std::string& command, const std::string& contents) {
    const Result result = ask(command, contents);
    EXPECT_EQ(result.status, 2) << contents;
    return result.out + result.err;
  };
  EXPECT_THAT(complaint("solve", "5412,3\n5413,2\n5123,4\n"),
              HasSubstr("a score or one more move"));
  EXPECT_THAT(complaint("solve --game connect4", "variant,moves\nPopOut,44\n"),
              HasSubstr("the variant is popout"));
  EXPECT_THAT(complaint("solve --format openspiel", "# O to move\nxx./oo./...\n"),
              HasSubstr("a comment says that O is to move"));
  EXPECT_THAT(complaint("solve", "board,moves\n5,4\n"), HasSubstr("may both hold positions"));
  EXPECT_THAT(complaint("solve", "position,score\n5,4,2\n"), HasSubstr("3 fields"));
  EXPECT_THAT(complaint("solve", "position,score\n4.45E+21,2\n"), HasSubstr("saved as a number"));
  EXPECT_THAT(complaint("solve", "position,note\n5,\"open\n54,\n"), HasSubstr("in.txt:2: a quote"));
  EXPECT_THAT(complaint("solve", "5\nposition,score\n54,2\n"), HasSubstr("header below"));
  EXPECT_THAT(complaint("solve --format csv", "id,line\n1,b2\n"), HasSubstr("--column"));
  EXPECT_THAT(complaint("solve --game qubic", "x,x,x,o,o,b,b,b,b,true\n"), HasSubstr("tictactoe"));
  EXPECT_THAT(complaint("verify", "x,x,x,o,o,b,b,b,b,1\n"), HasSubstr("the label '1'"));
  EXPECT_THAT(complaint("solve", R"({"position":"5","position":"4"})"), HasSubstr("twice"));
  EXPECT_THAT(complaint("solve", "position,export_version\n5,2\n"), HasSubstr("version 2"));
}

TEST_F(InputFormats, RefusesWhatIsPastItsLimits_Slow) {
  EXPECT_THAT(ask("solve", "{\"a\":" + std::string(50'000, '[')).out, HasSubstr("over 16 deep"));
  EXPECT_THAT(ask("solve", "{\"a\":\"" + std::string(70'000, 'a')).out, HasSubstr("65536 bytes"));
  const Result endless = run("tr '\\0' 1 </dev/zero | inarow solve --input -");
  EXPECT_THAT(endless.out + endless.err, AllOf(HasSubstr("4096 bytes"), HasSubstr("no line end")));
}

class UsersReferenceData : public ShellTest {};

TEST_F(UsersReferenceData, HasNoMismatch_Slow) {
  const std::string folder = INAROW_REFERENCE_DATA "/users/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no reference data";
  for (const auto& [command, count] : {std::pair{"cat tic-tac-toe.data", "958"},
                                       {"cat tic-tac-toe.csv", "958"},
                                       {"cat tic-tac-toe.arff", "958"},
                                       {"sed -n 1~1000p connect-4.data", "68"},
                                       {"sed -n 1~50p refmoves1k_kaggle", "20"}}) {
    EXPECT_EQ(run("cd '" + folder + "'; " + command + " | inarow verify --input -").out,
              std::string("Checked ") + count + " answers; all agree.\n");
  }
}

}  // namespace
}  // namespace inarow::test
