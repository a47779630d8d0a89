// Random positions, written in every format, are read back with no format named.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "formats/drawing.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/position_files.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/samples.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow::test {
namespace {

struct PlayedGame {
  Board board;
  std::vector<Move> moves;

  const Rules& rules() const { return board.rules(); }
  Notation notation() const { return {rules()}; }
  std::string name(int ply) const { return rules().cell_name(moves[ply].cell); }
  int x(int ply) const { return moves[ply].cell % rules().width; }
  int y(int ply) const { return moves[ply].cell / rules().width; }

  std::string each_move(std::string_view between, const auto& text_of) const {
    std::vector<std::string> texts;
    for (int ply = 0; ply < std::ssize(moves); ++ply) {
      if (std::string text = text_of(ply); !text.empty()) texts.push_back(text);
    }
    return fmt::to_string(fmt::join(texts, between));
  }

  std::string names(std::string_view between) const {
    return each_move(between, [&](int ply) { return name(ply); });
  }

  std::string stones_of(int side, std::string_view quote = "") const {
    return each_move(",", [&](int ply) {
      return ply % 2 == side ? fmt::format("{0}{1}{0}", quote, name(ply)) : "";
    });
  }

  std::string cells(const Words& symbols, std::string_view between,
                    std::string_view between_rows) const {
    std::string text;
    for (int cell = 0; cell < rules().cells(); ++cell) {
      if (cell > 0) text += cell % rules().width == 0 ? between_rows : between;
      text += symbols[static_cast<int>(board.at(cell))];
    }
    return text;
  }

  std::string nested() const { return "[[" + cells({"0", "1", "2"}, ", ", "], [") + "]]"; }
};

struct FormatWriter {
  const char* format;
  std::string (*record)(const PlayedGame&);
  const char* head = "";
  const char* tail = "";
};

const std::vector<FormatWriter> kOfAnyGame{
    {"lines", [](const PlayedGame& game) { return game.notation().move_numbers(game.moves); }},
    {"lines",
     [](const PlayedGame& game) { return game.notation().move_numbers(game.moves) + " -2"; }},
    {"lines", [](const PlayedGame& game) { return game.names(" "); }},
    {"lines", [](const PlayedGame& game) { return game.names(""); }},
    {"lines", [](const PlayedGame& game) { return game.names("_"); }},
    {"lines", [](const PlayedGame& game) { return game.names(" - "); }},
    {"lines",
     [](const PlayedGame& game) {
       return game.each_move("-", [&](int ply) {
         return game.notation().move_numbers({&game.moves[ply], 1});
       });
     }},
    {"lines", [](const PlayedGame& game) { return "['" + game.names("', '") + "']"; }},
    {"lines", [](const PlayedGame& game) { return Notation::board_word(game.board); }},
    {"lines",
     [](const PlayedGame& game) {
       return game.cells({"-", "X", "O"}, "", "") + " win";
     }},
    {"lines",
     [](const PlayedGame& game) {
       return game.cells({"#", "x", "o"}, "", "/");
     }},
    {"lines",
     [](const PlayedGame& game) {
       return game.cells({"0", "1", "2"}, "", "");
     }},
    {"lines",
     [](const PlayedGame& game) {
       return game.cells({"0", "1", "-1"}, ",", ",");
     }},
    {"lines", [](const PlayedGame& game) { return game.nested(); }},
    {"lines",
     [](const PlayedGame& game) {
       return "b = [\n  [" + game.cells({"0", "1", "2"}, ", ", "],\n  [") + "],\n]";
     }},
    {"lines",
     [](const PlayedGame& game) {
       return "int b[] = {" + game.cells({"0", "1", "2"}, ",", ",\n") + "};";
     }},
    {"lines", [](const PlayedGame& game) { return game.stones_of(0) + '/' + game.stones_of(1); }},
    {"drawings", [](const PlayedGame& game) { return draw_board(game.board, game.notation()); }},
    {"drawings",
     [](const PlayedGame& game) {
       return game.cells({"#", "x", "o"}, "", "\n") + '\n';
     }},
    {"drawings",
     [](const PlayedGame& game) {
       return game.cells({"0", "1", "2"}, "", "\n");
     }},
    {"drawings",
     [](const PlayedGame& game) {
       return "Puzzle 1\n\n" + game.cells({"_", "X", "O"}, "   ", "\n\n") + '\n';
     }},
    {"drawings",
     [](const PlayedGame& game) {
       return "| " + game.cells({" ", "X", "O"}, " || ", " |\n| ") + " |\n";
     }},
    {"drawings",
     [](const PlayedGame& game) {
       return game.cells({".", "\x1b[1;31mX\x1b[0m", "\x1b[33mO\x1b[m"}, " ", "\n");
     }},
    {"numbered",
     [](const PlayedGame& game) {
       return game.each_move(" ", [&](int ply) {
         return (ply % 2 == 0 ? fmt::format("{}. ", ply / 2 + 1) : "") + game.name(ply);
       });
     }},
    {"numbered",
     [](const PlayedGame& game) {
       return game.each_move(
           "\n", [&](int ply) { return fmt::format("{}) {}", ply + 1, game.name(ply)); });
     }},
    {"stones",
     [](const PlayedGame& game) {
       return "Black: " + game.stones_of(0) + "\nWhite: " + game.stones_of(1);
     }},
    {"csv",
     [](const PlayedGame& game) {
       return "7,\"" + game.notation().move_numbers(game.moves) + "\",0";
     },
     "id,moves,score\n"},
    {"csv", [](const PlayedGame& game) { return Notation::board_word(game.board) + ",-1"; }},
    {"tsv", [](const PlayedGame& game) { return Notation::board_word(game.board) + "\tnote"; },
     "board\tcomment\n"},
    {"arff", [](const PlayedGame& game) { return Notation::board_word(game.board); },
     "% a note\n@relation r\n@attribute board string\n@data\n"},
    {"json", [](const PlayedGame& game) { return R"({"cells": )" + game.nested() + "}"; }},
    {"json",
     [](const PlayedGame& game) { return "{'moves': '" + game.names(" ") + "', 'done': False}"; }},
    {"json",
     [](const PlayedGame& game) {
       return fmt::format(R"({{"black": [{}], "white": [{}]}})", game.stones_of(0, "\""),
                          game.stones_of(1, "\""));
     }},
    {"json", [](const PlayedGame& game) { return game.nested() + ','; }, "[\n", "]"},
};

const std::vector<FormatWriter> kOfGomoku{
    {"sgf",
     [](const PlayedGame& game) {
       return fmt::format("(;GM[4]SZ[{}:{}]{})", game.rules().width, game.rules().height,
                          game.each_move("", [&](int ply) {
                            return fmt::format(";{}[{:c}{:c}]", "BW"[ply % 2], 'a' + game.x(ply),
                                               'a' + game.y(ply));
                          }));
     }},
    {"psq",
     [](const PlayedGame& game) {
       return fmt::format("Piskvorky {}x{}, 11:11, 0\n{}\n-1", game.rules().width,
                          game.rules().height, game.each_move("\n", [&](int ply) {
                            return fmt::format("{},{},{}", game.x(ply) + 1, game.y(ply) + 1, ply);
                          }));
     }},
    {"rec",
     [](const PlayedGame& game) {
       return "one.exe\ntwo.exe\n" + game.each_move("\n", [&](int ply) {
         return fmt::format("{},{},{}", game.x(ply), game.y(ply), ply);
       }) + "\n0";
     }},
    {"offsets",
     [](const PlayedGame& game) {
       return game.each_move(", ", [&](int ply) {
         return fmt::format("{},{}", game.x(ply) - game.rules().width / 2,
                            game.y(ply) - game.rules().height / 2);
       });
     }},
    {"gomocup",
     [](const PlayedGame& game) {
       return "BOARD\n" + game.each_move("\n", [&](int ply) {
         return fmt::format("{},{},{}", game.x(ply), game.y(ply),
                            (game.moves.size() - ply) % 2 + 1);
       }) + "\nDONE";
     }},
};

PlayedGame random_game(const Rules& rules, std::mt19937_64& random) {
  const int plies = 2 + static_cast<int>(random() % std::min(rules.cells() - 2, 30));
  std::vector<Move> moves = careful_random_play(rules, plies, random);
  return {board_after(rules, moves), moves};
}

/// Each file is read as its positions, or is refused with the name of its format.
void expect_round_trips(const char* game_spec, const std::vector<FormatWriter>& writers) {
  const Rules rules = parse_game(game_spec);
  const int rounds = is_thorough() ? 300 : 12;
  std::mt19937_64 random(1);
  for (const FormatWriter& writer : writers) {
    int read = 0;
    for (int round = 0; round < rounds; ++round) {
      std::vector<std::optional<Board>> boards;
      std::string text = writer.head;
      for (int record = 0; record <= round % 3; ++record) {
        const PlayedGame game = random_game(rules, random);
        boards.emplace_back(game.board);
        text += writer.record(game) + '\n';
      }
      text += writer.tail;
      SCOPED_TRACE(fmt::format("{} in\n{}", game_spec, text));
      for (const Through through : {Through::file, Through::pipe}) {
        const FileContents found = read_positions(text, {rules}, through);
        if (found.boards.empty()) {
          ASSERT_THAT(found.refusal, testing::HasSubstr(std::string("--format ") + writer.format));
          continue;
        }
        ASSERT_EQ(found.boards, boards) << found.refusal;
        ASSERT_EQ(found.format, writer.format);
        ++read;
      }
      const bool is_table = is_among(std::string_view(writer.format), {"csv", "tsv", "arff"});
      if (boards.size() == 1 && !is_table && !text.ends_with(" -2\n") &&
          !text.ends_with(" win\n")) {
        ASSERT_EQ(Notation{rules}.try_parse(text).value_or(*boards[0]), boards[0]);
      }
    }
    EXPECT_GT(read, 2 * rounds * 8 / 10) << game_spec << ' ' << writer.format;
  }
}

TEST(Formats, GiveBackThePositionsThatWereWritten_Slow) {
  for (const char* game : {"tictactoe", "connect4", "gomoku", "5x4,k=4", "11x4,k=4,gravity"})
    expect_round_trips(game, kOfAnyGame);
}

TEST(Formats, OfGomokuGiveBackThePositionsThatWereWritten) {
  for (const char* game : {"gomoku", "6x6,k=5", "18x13,k=5"}) expect_round_trips(game, kOfGomoku);
}

}  // namespace
}  // namespace inarow::test
