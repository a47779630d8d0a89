#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "formats/drawing.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/position_files.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/samples.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow::test {
namespace {

using CellTexts = std::vector<std::vector<std::string>>;

/// One of the many ways to write a board.
struct Style {
  explicit Style(std::mt19937_64& random) {
    const auto any = [&](std::initializer_list<const char*> choices) {
      return *(choices.begin() + random() % choices.size());
    };
    const std::vector<std::array<const char*, 3>> alphabets{
        {any({".", "-", "_", "*", "·"}), "x", "o"},
        {any({".", "-", " ", " "}), "X", "O"},
        {any({"0", "0", "."}), "1", "2"},
        {"0", "1", "-1"},
        {"0.", "1.", "-1."},
        {"0.0", "1.0", "2.0"},
        {any({".", "0", " "}), "R", "Y"},
        {any({"⚪", "⚫", "⬜"}), "🔴", "🟡"},
        {"⬜", "❌", "⭕"},
        {".", "B", "W"}};
    marks = alphabets[random() % alphabets.size()];
    const bool has_gaps = marks[0] == std::string(" ");
    is_list = random() % 3 == 0;
    if (is_list) {
      quote = has_gaps ? any({"'", "\""}) : any({"", "'"});
      between = any({", ", ",", " "});
      is_nested = random() % 3 != 0;
      between_rows = is_nested ? any({", ", ",\n ", "\n "}) : between;
      return;
    }
    between =
        has_gaps ? any({"|", " | ", " │ "}) : any({" ", " ", "  ", "", "|", " | ", "\t", ","});
    if (between.empty() && std::string_view(marks[2]).find_first_of("-.") != std::string_view::npos)
      between = " ";
    if (between.find_first_of("|\xE2") != between.npos) border = any({"", "|", "| "});
    rule = any({"", "", "---+---+---", "---------", "===========", "───┼───┼───"});
    has_spacers = !rule.empty() && between == " | " && random() % 3 == 0;
    row_labels = any({"", "", "1", "0", "a"})[0];
    column_labels = any({"", "", "1", "0", "A"})[0];
    labels_are_above = random() % 2 == 0;
  }

  std::string write(const CellTexts& rows, int width) const {
    std::vector<std::string> lines;
    for (const auto& row : rows) {
      std::string line;
      for (const std::string& cell : row)
        line += (&cell == row.data() ? "" : between) + quote + cell + quote;
      lines.push_back(is_nested ? '[' + line + ']' : line);
    }
    if (is_list) return fmt::format("[{}]\n", fmt::join(lines, between_rows));

    const std::string right(border.rbegin(), border.rend());
    const std::string spacer =
        has_spacers ? fmt::format("{}{}{}\n", border,
                                  fmt::join(std::vector<std::string>(width, " "), between), right)
                    : "";
    std::string text;
    for (std::size_t row = 0; row < lines.size(); ++row) {
      if (row > 0 && !rule.empty()) text += rule + '\n';
      const std::string label = row_labels == 0 ? "" : name(row_labels, row) + ' ';
      text += fmt::format("{}{}{}{}{}\n", spacer, label, border, lines[row], right);
    }
    std::string names;
    for (int column = 0; column < width && column_labels != 0; ++column)
      names += ' ' + name(column_labels, column);
    if (names.empty()) return text;
    return labels_are_above ? names + '\n' + text : text + names + '\n';
  }

  static std::string name(char first, std::size_t index) {
    return first > '9' ? std::string(1, static_cast<char>(first + index))
                       : std::to_string(first - '0' + index);
  }

  std::array<const char*, 3> marks{};
  std::string quote, between, between_rows, border, rule;
  bool is_list = false, is_nested = false, has_spacers = false, labels_are_above = false;
  char row_labels = 0, column_labels = 0;
};

/// The boards of a file, and nothing for each refusal.
std::vector<std::optional<Board>> boards_in_a_file(const std::string& text, const Rules& rules) {
  FileContents contents = read_positions(text, {rules});
  if (contents.is_refused) contents.boards.emplace_back();
  return contents.boards;
}

std::optional<Board> board_in_text(const std::string& text, const Rules& rules) try {
  return Notation{rules}.parse(text);
} catch (const InputError&) {
  return std::nullopt;
}

TEST(Grids, AreReadAsTheSamePositionOrRefusedAndNeverWithACellMoreOrLess) {
  const int rounds = is_thorough() ? 6000 : 300;
  std::mt19937_64 random(1);
  for (const char* game :
       {"tictactoe", "connect4", "5x4,k=4", "11x4,k=4,gravity", "5x2,k=3", "3x3x3,k=3"}) {
    const Rules rules = parse_game(game);
    int read = 0;
    for (int round = 0; round < rounds; ++round) {
      const Board board = board_after(
          rules, careful_random_play(rules, static_cast<int>(random() % rules.cells()), random));
      const Style style(random);
      CellTexts rows(rules.cells() / rules.width);
      for (int cell = 0; cell < rules.cells(); ++cell)
        rows[cell / rules.width].emplace_back(style.marks.at(static_cast<int>(board.at(cell))));
      const std::string text = style.write(rows, rules.width);
      const auto boards = boards_in_a_file(fmt::format("{0}\n{0}", text), rules);
      for (const auto& each : boards)
        ASSERT_TRUE(each.value_or(board) == board) << game << '\n' << text;
      ASSERT_EQ(board_in_text(text, rules).value_or(board), board) << game << '\n' << text;
      const bool is_read =
          boards == std::vector<std::optional<Board>>(2, board) && board_in_text(text, rules);
      read += is_read ? 1 : 0;

      auto& row = rows[random() % rows.size()];
      const auto place = row.begin() + static_cast<int>(random() % row.size());
      random() % 2 == 0 ? row.erase(place) : row.emplace(place, style.marks.at(random() % 3));
      const std::string damaged = style.write(rows, rules.width);
      for (const auto& each : boards_in_a_file(damaged, rules))
        ASSERT_FALSE(each) << game << '\n' << damaged;
      ASSERT_FALSE(board_in_text(damaged, rules)) << game << '\n' << damaged;
    }
    EXPECT_GT(read, rounds * 99 / 100) << game;
  }
}

TEST(Grids, ThatWeDrawAreReadWithOrWithoutTheirMovesScores) {
  std::mt19937_64 random(1);
  for (const char* game :
       {"tictactoe", "connect4", "qubic", "scorefour", "12x10,k=5", "11x4,k=4,gravity", "5x1,k=3",
        "5x1,k=3,gravity", "1x5,k=3", "2x2,k=2", "2x3x2,k=3"}) {
    const Rules rules = parse_game(game);
    for (int round = 0; round < 40; ++round) {
      const Board board = board_after(
          rules,
          careful_random_play(rules, 1 + static_cast<int>(random() % rules.cells()), random));
      const std::vector<Move> moves = board.moves();
      const auto score = [&](Move move) {
        const bool has_score = round % 2 == 1 && std::ranges::count(moves, move) > 0;
        return has_score ? std::to_string(static_cast<int>(random() % 9) - 4) : "";
      };
      const std::string text = draw_board(board, {rules, round % 4 == 0}, score);
      EXPECT_EQ(board_in_text(text, rules), board) << game << '\n' << text;
      ASSERT_EQ(boards_in_a_file(text + text, rules), std::vector<std::optional<Board>>(2, board))
          << game << '\n'
          << text;
    }
  }
}

}  // namespace
}  // namespace inarow::test
