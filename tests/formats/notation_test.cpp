#include "formats/notation.hpp"
#include "formats/quantities.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

using testing::HasSubstr;

std::string read(const char* game, const std::string& text, bool zero_based = false) {
  try {
    return Notation::board_word(Notation{parse_game(game), zero_based}.parse(text));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Notation, ReadsEveryFormOfOnePosition) {
  for (const char* text : {"b2 a1 c3", "b2,a1,c3", "b2a1c3", "B2, A1, C3", "573", "5,7,3", "5 7 3",
                           "..x/.x./o..", "..x.x.o..", "..X .X. O.."}) {
    EXPECT_EQ(read("tictactoe", text), "..x/.x./o..") << text;
    EXPECT_EQ(read("tictactoe", Notation::as_word(text)), "..x/.x./o..") << text;
  }
  EXPECT_EQ(read("tictactoe", "462", true), "..x/.x./o..");
  EXPECT_EQ(read("2x2x2,k=3", "a1:2 b2:1"), ".o/..|../x.");
  EXPECT_EQ(read("2x2x2,k=3", "7 2"), ".o/..|../x.");
}

TEST(Notation, ReadsDigitsAsMovesOnlyWhereEveryNumberIsOneDigit) {
  EXPECT_EQ(read("10x1,k=3,gravity", "10"), ".........x");
  EXPECT_EQ(read("10x1,k=3,gravity", "10", true), "ox........");
  EXPECT_THAT(read("10x1,k=3,gravity", "4453"), HasSubstr("with commas"));
}

TEST(Notation, NamesTheCauseAndThePlace) {
  EXPECT_THAT(read("tictactoe", "b2 b2"), HasSubstr("move 2 ('b2'): b2 is taken"));
  EXPECT_THAT(read("tictactoe", "d1"), HasSubstr("move 1 ('d1'): off the board"));
  EXPECT_THAT(read("tictactoe", "142536"), HasSubstr("move 6 ('6'): the game is already over"));
  EXPECT_THAT(read("connect4", "1111111"), HasSubstr("move 7 ('1'): column 1 is full"));
  EXPECT_THAT(read("connect4", "48"), HasSubstr("move 2 ('8'): there is no such column"));
  EXPECT_THAT(read("connect4", "40"), HasSubstr("--zero-based"));
  EXPECT_THAT(read("connect4", "a2"), HasSubstr("a2 would float"));
  EXPECT_THAT(read("3x3,k=3,gravity", ".../x../..."), HasSubstr("a2 floats"));
  EXPECT_THAT(read("tictactoe", "xxx/.../..."), HasSubstr("impossible counts: 3 x and 0 o"));
  EXPECT_THAT(read("tictactoe", "xxx/ooo/..."), HasSubstr("two winners"));
  EXPECT_THAT(read("tictactoe", "xxx/oo./o.."), HasSubstr("a move after the end"));
  EXPECT_THAT(read("tictactoe", "x./..../..."), HasSubstr("ends a row of 2 cells, not 3"));
  EXPECT_THAT(read("tictactoe", "x../..."), HasSubstr("has 6 cells"));
}

TEST(Notation, ReadsOrRefusesAnyText) {
  constexpr std::string_view kAlphabet = "abcxo0123459:,./| -\xff";
  std::mt19937 random(1);
  int accepted = 0;
  for (const char* game : {"tictactoe", "connect4", "qubic", "12x8,k=5,gravity"}) {
    const Notation notation{parse_game(game)};
    for (int round = 0; round < 5000; ++round) {
      std::string text(random() % 8, ' ');
      for (char& c : text) c = kAlphabet[random() % kAlphabet.size()];
      try {
        const Board board = notation.parse(text);
        ASSERT_EQ(notation.parse(Notation::as_word(text)), board) << text;
        ++accepted;
      } catch (const InputError& error) {
        ASSERT_STRNE(error.what(), "");
      }
    }
  }
  EXPECT_GT(accepted, 1000);
}

TEST(GameSpec, ReadsAndWritesEveryForm) {
  EXPECT_EQ(game_name(parse_game("5,5,4")), "5x5,k=4");
  EXPECT_EQ(game_name(parse_game("7x6,k=4,gravity")), "connect4");
  EXPECT_EQ(game_name(parse_game("4x4x4,k=4,gravity")), "scorefour");
  for (const char* spec :
       {"qubic", "10x10,k=5", "11x9,k=4,gravity,misere", "5x5x5,k=1", "26x4,k=30"}) {
    EXPECT_EQ(game_name(parse_game(spec)), spec);
  }
}

TEST(GameSpec, NamesWhatIsWrong) {
  EXPECT_THAT(read("chess", ""), HasSubstr("unknown game"));
  EXPECT_THAT(read("12x11,k=4,gravity", ""), HasSubstr("the limit is 128 cells with gravity"));
  EXPECT_THAT(read("20x21,k=5", ""), HasSubstr("the limit is 400 cells"));
  EXPECT_THAT(read("renju", ""), HasSubstr("the rule 'renju' is not supported"));
  EXPECT_THAT(read("27x2,k=4", ""), HasSubstr("the limit is 26 columns"));
  EXPECT_THAT(read("2x99999999999,k=4", ""), HasSubstr("the limit is 400 cells"));
  EXPECT_THAT(read("3x3,k=0", ""), HasSubstr("k must be at least 1"));
  EXPECT_THAT(read("3x3", ""), HasSubstr("k=K must follow"));
  EXPECT_THAT(read("3x3,k=3,gravty", ""), HasSubstr("unknown part 'gravty'"));
}

TEST(Text, ReadsSizesStrictly) {
  EXPECT_EQ(parse_size("64M"), 64 << 20);
  EXPECT_EQ(parse_size("1.5GiB"), 1536U << 20);
  EXPECT_EQ(parse_size("4096"), 4096);
  for (const char* text : {"", "M", "-1M", "64X", "64MM", "nan", "1e3"}) {
    EXPECT_THROW(parse_size(text), InputError) << text;
  }
}

}  // namespace
}  // namespace inarow
