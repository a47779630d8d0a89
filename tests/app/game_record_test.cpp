#include <gmock/gmock.h>

#include "formats/json.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GameRecords : public ShellTest {
 protected:
  /// The positions of a file, as they are echoed, or their errors.
  std::vector<std::string> positions_in(const std::string& text, const std::string& options = "") {
    write("games", text);
    std::vector<std::string> positions;
    for (const std::string& line :
         run("inarow solve --weak --time-limit 0 --memory 1M --json --input games " + options)
             .lines()) {
      const Json answer = Json::parse(line);
      positions.push_back(answer.value("error", answer["position"]));
    }
    return positions;
  }
};

TEST_F(GameRecords, OfARuleThatIsNotSolvedGetNoAdviceToNameTheGame) {
  EXPECT_THAT(positions_in("(;GM[4]RU[Renju];B[hh])"),
              ElementsAre(testing::AllOf(HasSubstr("'renju'"), testing::Not(HasSubstr("--game")))));
}

TEST_F(GameRecords, AHugeNumberInAPsqGameIsOffTheBoard) {
  EXPECT_THAT(positions_in("Piskvorky 15x15, 11:11, 0\n99999999999,8,0\n"),
              ElementsAre(HasSubstr("'99999999999,8' is off the board")));
}

TEST_F(GameRecords, GamesAreReadFromSgfAndPsq) {
  EXPECT_THAT(
      positions_in(
          "(;FF[4]GM[4]RU[0]SZ[15]C[a ) and a \\] in it]\n;B[hh];W[aa]\n(;B[ig])(;B[cc]))(;B[ao])\n"
          "(;RU[Renju];B[hh])\n(;RU[1];B[hh])(;GM[1])(;GM[4]SZ[13];B[aa])(;W[hh])(;AB[aa])(;B[hh];"
          "W[hh])"
          "(;B[pa])(;B[hh]"),
      ElementsAre("h8,a15,i9", "a1", HasSubstr("'renju'"), HasSubstr("k=5,exact"),
                  HasSubstr("GM[4]"), HasSubstr("13x13"), HasSubstr("out of turn"), HasSubstr("AB"),
                  HasSubstr("taken"), HasSubstr("off the board"), HasSubstr("cut short")));
  EXPECT_THAT(
      positions_in("Piskvorky 12x11, 11:11, "
                   "0\r\n8,8,0\r\n1,2,150\r\none.zip\r\ntwo.zip\r\n-1\r\n1,Freestyle\r\n"
                   "Piskvorky 12x11, 11:11, 0\n8,8,0\none.zip\n-1\n0,Standard\n"
                   "Piskvorky 12x11, 11:11, 0\n0,8,0\nPiskvorky 12x11, 11:11, 0\n8,8,0\n9,x,0\n"),
      ElementsAre("h4,a10", HasSubstr("k=5,exact"), HasSubstr("off the board"),
                  HasSubstr("not a move")));
}

TEST_F(GameRecords, ARecordThatMayBeOfOtherRulesNeedsTheGameNamed) {
  for (const char* text :
       {"(;FF[4]SZ[15];B[hh];W[aa])", "(;PB[Ann]B[hh];W[aa])", "(;RU[0];B[hh];W[aa])",
        "(;B[hh]FF[4];W[aa])", "(;C[x];SZ[15];B[hh];W[aa])",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n-1\n"}) {
    EXPECT_THAT(positions_in(text), ElementsAre(HasSubstr("give --game gomoku"))) << text;
    EXPECT_THAT(positions_in(text, "--game gomoku"), ElementsAre("h8,a15")) << text;
  }
  for (const char* options : {"", "--game 9x9,k=5"}) {
    EXPECT_THAT(positions_in("(;FF[4]SZ[9]KM[6.5];B[ee];W[cc];B[gg])", options),
                ElementsAre(HasSubstr("of Go")));
    EXPECT_THAT(positions_in("(;GaMe[1]SiZe[9];B[ee])(;SZ[9]RU[Japanese];B[ee])", options),
                ElementsAre(HasSubstr("GM[4]"), HasSubstr("'japanese'")));
  }
}

TEST_F(GameRecords, GiveTheirRuleAndSizeOrTakeTheUsersRule) {
  const auto game_of = [&](const std::string& text, const std::string& options = "") {
    write("game", text);
    const Json answer = Json::parse(
        run("inarow solve --weak --time-limit 0 --memory 1M --json --input game " + options).out);
    return answer.value("error", answer.value("game", ""));
  };
  const std::string psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n";
  for (const std::string& text : {psq + "1,Standard_2\n", std::string("(;GM[4]RU[1];B[hh])"),
                                  std::string("INFO rule 1\nSTART 15\nBOARD\n7,7,2\nDONE\n"),
                                  std::string("START 15\nINFO rule 1\nBOARD\n7,7,2\nDONE\n")}) {
    EXPECT_EQ(game_of(text), "15x15,k=5,exact");
    EXPECT_THAT(game_of(text, "--game gomoku"), HasSubstr("is read as gomoku"));
  }
  for (const std::string& text : {psq, std::string("(;GM[4];B[hh])")})
    EXPECT_EQ(game_of(text, "--game gomoku,exact"), "15x15,k=5,exact");
  EXPECT_THAT(game_of(psq + "1,Freestyle\n", "--game gomoku,exact"), HasSubstr("a game of gomoku"));
  EXPECT_THAT(game_of("(;FF[4]RU[Standard];B[hh])"),
              HasSubstr("is Gomoku, give --game 15x15,k=5,exact"));
  for (const char* table : {"game,rule,moves\ngomoku,Standard,h8\n",
                            R"({"game": "gomoku", "exact": true, "moves": "h8"})"})
    EXPECT_EQ(game_of(table), "15x15,k=5,exact");
  EXPECT_THAT(game_of("exact,moves\ntrue,h8\n", "--game gomoku"), HasSubstr("the exact is true"));
  EXPECT_EQ(game_of("exact,moves\ntrue,4453\n", "--game connect4"), "connect4");
  EXPECT_EQ(game_of("Piskvorky 20x20, 11:11, 0\n20,20,0\n-1\n1,Freestyle20\n"), "20x20,k=5");
}

TEST_F(GameRecords, OrdinaryOnesAreRead) {
  for (const char* text :
       {"(;B[hh]C[good];W[aa])", "(;GM[4]RU[Gomoku]KM[0];B[hh];W[aa];B[resign])",
        "(;FF[4]RU[Gomoku];B[hh];W[aa])",
        "(;GaMe[4]FileFormat[3]SiZe[15];Black[hh]Comment[aa];White [aa])", "(;gm[4];b[hh];w[aa])",
        "(;GM[4]B[hh]SZ[15]BC[jp]AB[]RU[Free-style Gomoku];W[aa])",
        R"((;GM[4];B[hh]C[小明 [3段\]
bob [2k\]: hi];W[aa]))",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n5 in row.exe\n1,Freestyle_A",
        "(\n;GM[4]PL[B]XX[private]\n;B[hh]TR[aa][bb]PL[W](;W[aa])(;AB[cc]))",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n2,Fastgame\n",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\na.zip\nb.zip\n-1\n1,Freestyle15_2"})
    EXPECT_THAT(positions_in(text), ElementsAre("h8,a15")) << text;
}

TEST_F(GameRecords, NoStoneIsDropped) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"AddBlack[aa]AddWhite[bb];B[hh])", "AB"},
      {";QPR[hh,hg,jf];QSLW[ig];B[gg])", "QPR"},
      {";B[hh];QSLW[ig])", "QSLW"},
      {";B[hh][ii])", "more than one"},
      {"PL[W])", "other side"},
      {";B[resign];B[hh])", "resignation"},
      {"SZ[15]SZ[13])", "two sizes"},
      {";B[hh]C[a] b];W[aa])", "not SGF"},
      {";B[hh]C[(a])];W[aa])", "last bracket"},
      {";B[hh](;W[aa]);W[bb])", "not SGF"},
      {";B[hh];W[tt])", "pass"},
      {";B[hh]C[:-\\];W[aa])", "run on"},
      {"CA[SJIS];B[hh]C[\x95\\\\];W[aa])", "run on"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(positions_in("(;GM[4]" + text), ElementsAre(HasSubstr(cause))) << text;
  EXPECT_THAT(run("inarow solve --game gomoku '(;B[hh])(;B[aa])'").err, HasSubstr("more than one"));
}

TEST_F(GameRecords, ACharacterThatEndsLikeABracketCutsNoGameShort) {
  const auto game = [](const std::string& charset, const std::string& comment) {
    return "(;GM[4]" + charset + "\n;B[hh]C[" + comment + "];W[aa])\n";
  };
  // The second bytes of these are a backslash and a bracket.
  for (const auto& [name, backslash, bracket] :
       {std::tuple<std::string, std::string, std::string>{"Shift_JIS", "\x89\xc2\x94\x5c",
                                                          "\xb1\x83\x5d"},
        {"GBK", "\xd5\x5c", "\xd5\x5d"},
        {"big5", "\xb3\x5c", "\xa5\x5d"}}) {
    const std::string charset = "CA[" + name + "]";
    for (const std::string& comment :
         {backslash, bracket, "(" + bracket + ")", backslash + "\\]", std::string("可")}) {
      EXPECT_THAT(positions_in(game(charset, comment) + game("", "é")),
                  ElementsAre("h8,a15", "h8,a15"))
          << name;
    }
    EXPECT_THAT(
        run("inarow solve --game gomoku --json --time-limit 0 '" + game(charset, backslash) + "'")
            .out,
        HasSubstr("h8,a15"));
    EXPECT_THAT(positions_in(game("", backslash) + game("", bracket)),
                ElementsAre(HasSubstr("CA["), HasSubstr("CA[")));
  }
  EXPECT_THAT(positions_in(game("", "caf\xe9") + game("CA[UTF-8]", "[可\\] so")),
              ElementsAre("h8,a15", "h8,a15"));
}

}  // namespace
}  // namespace inarow::test
