// Files that could be taken for other positions than they hold, and refusals that name their cause.

#include <gmock/gmock.h>

#include "formats/game_spec.hpp"
#include "tests/support/position_files.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

/// The boards of a file, and `error` for each bad record.
std::string boards_in(const std::string& text, const char* game = nullptr,
                      Through through = Through::file) {
  const FileContents contents = read_positions(
      text, {game != nullptr ? std::optional(parse_game(game)) : std::nullopt}, through);
  std::string words;
  for (const auto& board : contents.boards)
    words += (words.empty() ? "" : " ") + (board ? Notation::board_word(*board) : "error");
  return contents.is_refused ? words + "refused" : words;
}

std::string cause_in(const std::string& text, const char* game = nullptr,
                     Through through = Through::file) {
  return read_positions(text, {game != nullptr ? std::optional(parse_game(game)) : std::nullopt},
                        through)
      .refusal;
}

std::string repeated(const std::string& line, int times) {
  std::string text;
  for (; times > 0; --times) text += line;
  return text;
}

TEST(Misreading, ASecondBlankMayBeAStone) {
  for (const char* text :
       {"..X...B..", "o.*......", "x0.......", "x..#.....", "[1, 0, null, 0, 0, 0, 0, 0, 0]"})
    EXPECT_THAT(cause_in(text), HasSubstr("one blank")) << text;
  EXPECT_EQ(boards_in("\x1b[41m \x1b[0m|.|.\n.|.|.\n.|.|.\n"), "error error");
}

TEST(Misreading, NoRowIsDropped) {
  EXPECT_EQ(boards_in("moves\n5\n\"\"\n-\n"), ".../.x./... error error");
  EXPECT_EQ(boards_in("5\n\"\"\n-\n---\n"), ".../.x./... error error error");
  EXPECT_EQ(boards_in("###\n#x#\n###\n\n# # #\n# x #\no # #\n\n####x####\n"),
            ".../.x./... .../.x./o.. .../.x./...");
  EXPECT_THAT(boards_in("[['b2', 'a1'], 'c3']\n['b2']['a1']\n"), "error error");
  EXPECT_EQ(boards_in("###\n#x.o/.x./...\n# x\n5 # x\n"), ".../.x./...");
}

TEST(Misreading, ADateAboveATableIsATitle) {
  for (const char* title : {"2026-03-14\n", "Saved on 14/03/2026\n", "// moves\n"})
    EXPECT_EQ(boards_in(title + std::string("moves,score\n5,0\n")), ".../.x./...") << title;
}

TEST(Misreading, ARefusedDrawingGetsOneError) {
  for (const char* text :
       {"1 2 1\n2 1\n0 0 0\n", "x . .\n. q .\n1 2 1\n", "x..\n...\n...\n..o\n",
        "| x | o |\n|   |   |\n|   |   |\n", "| x     |\n|       |\n|       |\n"})
    EXPECT_EQ(boards_in(text), "error") << text;
  EXPECT_EQ(
      boards_in(repeated("|   |   |   |   |   |\n", 5) + "|   | x |   |   |   |\n", "connect4"),
      "error");
}

TEST(Misreading, AColumnThatCouldChangeTheGameIsUsedOrIsAnError) {
  EXPECT_THAT(cause_in("moves,w,h\n33,6,4\n"), HasSubstr("the w is 6"));
  EXPECT_EQ(boards_in("moves,w,h\n33,4,2\n", "4x2,k=3,gravity"), "..o./..x.");
  EXPECT_THAT(cause_in("moves,players\n54,3\n"), HasSubstr("a game here has two"));
  EXPECT_THAT(cause_in("moves,first_player\n54,O\n"), HasSubstr("X first"));
  EXPECT_THAT(cause_in("state,history\n5,54\n"), HasSubstr("--column"));
  EXPECT_THAT(cause_in(R"({"rows": 15, "columns": 15, "moves": "h8"})"), HasSubstr("--game"));
  EXPECT_THAT(cause_in(R"({"rule": "renju", "moves": "h8"})", "gomoku"), HasSubstr("renju"));
  const auto board = read_positions("board,first_player\nx../o../...,o\n", {}).boards.at(0);
  EXPECT_EQ(board.value_or(Board(Rules::tictactoe())).to_move(), Stone::o);
}

TEST(Misreading, StonesAreNotGames) {
  EXPECT_THAT(cause_in("4,3,1\n2,1,2\n1,1,1\n", "5,5,4"),
              HasSubstr("--format rec or --format lines"));
  EXPECT_THAT(cause_in("Ann\nBob\n4,3,16\n2,1,20\n", "5,5,4"), HasSubstr("from 0 or from 1"));
  EXPECT_THAT(cause_in("BOARD\n1,1,2\nDONE\n"), HasSubstr("give --game"));
  EXPECT_THAT(cause_in("BOARD\n1,1,2\n", "5,5,4"), HasSubstr("cut short"));
  EXPECT_THAT(cause_in("BOARD\n1,1,1\nDONE\n", "5,5,4"), HasSubstr("the side to move has 1 stone"));
  EXPECT_THAT(cause_in("START 15\nINFO rule 4\nBOARD\nDONE\n"), HasSubstr("renju"));
  EXPECT_EQ(boards_in("START 5\nBOARD\n0,0,2\n1,0,2\n4,4,1\nDONE\nEND\n"),
            "xx.../...../...../...../....o");
  EXPECT_THAT(cause_in("[[7, 7], [8, 8]]", "gomoku"), HasSubstr("x and y"));
  EXPECT_THAT(cause_in("1,2, 0,1\n", "gomoku"), HasSubstr("--format offsets"));
  EXPECT_THAT(cause_in("1,2,3,4\n-1,0,1,1\n", "gomoku", Through::pipe), HasSubstr("suspect"));
}

TEST(Misreading, PairsAndLogsAreNotTakenForOtherThings) {
  for (const char* text :
       {"1. 8,9\n2. 10,7\n", "1. 8-9\n2. 10-7\n", "1. 8 9\n2. 10 7\n", "(1, 2)\n"})
    EXPECT_THAT(cause_in(text, "gomoku"), HasSubstr("a row and a column")) << text;
  EXPECT_THAT(cause_in("1,4 2,4 1,3\n", "connect4"), HasSubstr("a row and a column"));
  EXPECT_THAT(cause_in("X: b2\nO: a1\nX: c3\nO: a3\n"), HasSubstr("moves of one game"));
  EXPECT_THAT(cause_in(" 1\n1 2\n"), HasSubstr("score of the empty board"));
  EXPECT_EQ(boards_in("Black: a1\n  b1\nWhite: a2\n  b2\n"), ".../oo./xx.");
  for (const char* text :
       {"1. 1 2\n2. 5 4\n", "1: 1\n2: 2\n3: 5\n4: 4\n", "1. 1 2 2. 5 4 3. resign\n",
        "|| X || O ||   ||\n|| O || X ||   ||\n||   ||   ||   ||\n",
        "\x1b[2J\x1b[Hx o .\x1b[K\no x .\x1b(B\x1b[m\n. . .\n"})
    EXPECT_EQ(boards_in(text), "xo./ox./...") << text;
}

TEST(Misreading, WordsThatCouldChangeThePositionAreNotSkipped) {
  for (const char* above : {"Board size: 4x4\n", "4 in a row\n", "# 4 x 4 board\n", "# misere\n"})
    EXPECT_THAT(cause_in(above + std::string("1. b2 a1\n")), HasSubstr("another game")) << above;
  for (const char* above : {"Rule: Renju\n", "Size: 13\n"})
    EXPECT_THAT(cause_in(above + std::string("Black: h8\nWhite: a1\n"), "gomoku"),
                HasSubstr("another game"))
        << above;
  EXPECT_EQ(boards_in("Puzzle of 3x3, 3 in a row\n1. b2\n"), ".../.x./...");
  EXPECT_THAT(cause_in("Computer (O) is thinking...\nx . o\n. . .\n. . .\n"),
              HasSubstr("who is to move"));
  EXPECT_THAT(cause_in("O starts\n1. b2 a1\n"), HasSubstr("who is to move"));
  EXPECT_THAT(cause_in(R"({"moves": "12", "n": 4})"), HasSubstr("the n is 4"));
  for (const char* text : {R"({"moves": "12", "zero_based": true})", "# zero-based cells\n12\n"})
    EXPECT_THAT(cause_in(text), HasSubstr("--zero-based")) << text;
}

TEST(Misreading, ARefusalNamesTheCause) {
  EXPECT_THAT(cause_in("1. d1 d2"), HasSubstr("('d1'): off the board"));
  EXPECT_THAT(cause_in("1. b2 a1 3. c1"), HasSubstr("3 comes where 2 is due"));
  EXPECT_THAT(cause_in("1. 44\n2. 45\n", "connect4"), HasSubstr("not one move"));
  EXPECT_THAT(cause_in("---------\n| x . . |\n| . . . |\n| . . . |\n", nullptr, Through::pipe),
              HasSubstr("--format drawings"));
}

TEST(Misreading, AnUnknownFormatGetsOneMessage) {
  for (const Through through : {Through::file, Through::pipe}) {
    const std::string text = repeated("node 17 -> 0.25\n", 500);
    EXPECT_EQ(boards_in(text, nullptr, through), "refused");
    EXPECT_THAT(cause_in(text, nullptr, through), HasSubstr("--format"));
  }
  EXPECT_EQ(boards_in(repeated("4444 1\n", 500)), "refused");
}

TEST(Misreading, OneTextIsOnePosition) {
  const Notation notation{Rules::tictactoe()};
  EXPECT_EQ(notation.parse("x . .\no . .\n. . .\nO to move").to_move(), Stone::o);
  EXPECT_EQ(notation.parse("5\n4"), notation.parse("54"));
  EXPECT_EQ(notation.parse(R"({"moves": "b2 a2"})"), notation.parse("54"));
  EXPECT_THROW(notation.parse("x..\n...\n...\n\n.x.\n...\n...\n"), InputError);
}

}  // namespace
}  // namespace inarow::test
