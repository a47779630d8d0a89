// Free placement beyond the referee's reach: against the `table` rung, and published values.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "core/geometry.hpp"
#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "tests/support/samples.hpp"

namespace inarow::test {
namespace {

bool can_threaten(const Board& board, Stone side) {
  const std::vector<Cells> lines = lines_of(board.rules());
  return std::any_of(lines.begin(), lines.end(), [&](const Cells& line) {
    const auto stones = [&](Stone stone) {
      return std::count_if(line.begin(), line.end(),
                           [&](int cell) { return board.at(cell) == stone; });
    };
    return stones(opponent_of(side)) == 0 && stones(Stone::none) <= 2;
  });
}

class MiddleGames : public testing::TestWithParam<Sample> {};

TEST_P(MiddleGames, BestAndDfpnAgreeWithTheTableRung_Slow) {
  const Rules rules = parse_game(GetParam().game);
  Solver table(rules, {Algorithm::table, 1, 64 << 20});
  Solver best(rules, {Algorithm::best, 1, 4 << 20});
  Solver dfpn(rules, {Algorithm::dfpn, 3, 64 << 10});
  const int wanted = is_thorough() ? 500 : 24;
  const int most_empty = is_thorough() ? GetParam().empty_cells : 16;
  std::mt19937_64 random(7);
  int wins = 0;
  int counter_threats = 0;
  for (int checked = 0; checked < wanted;) {
    const int stones = rules.cells() - 15 - checked % (most_empty - 14);
    const Board board = board_after(rules, careful_random_play(rules, stones, random));
    if (board.stones() != stones) continue;
    const Request weak{.weak = true};
    const Solution outcome = best.solve(board, weak);
    if (outcome.bounds.lower > Score{0} && 3 * wins >= 2 * checked) continue;

    const Solution expected = table.solve(board);
    const Bounds sign = Bounds::exactly({static_cast<int>(expected.bounds.lower.outcome())});
    for (Solver* const solver : {&best, &dfpn}) {
      const Solution weakly = solver->solve(board, weak);
      ASSERT_EQ(weakly.bounds, sign) << describe(board);
      ASSERT_EQ(table.solve(board.after(*weakly.best), weak).bounds, -sign) << describe(board);
      const Solution exactly = solver->solve(board);
      ASSERT_EQ(exactly.bounds, expected.bounds) << describe(board);
      ASSERT_EQ(exactly.best, expected.best) << describe(board);
    }
    ++checked;
    wins += sign.lower > Score{0} ? 1 : 0;
    counter_threats += can_threaten(board, Stone::x) && can_threaten(board, Stone::o) ? 1 : 0;
  }
  EXPECT_GT(counter_threats, wanted / 8);
  std::cout << wanted << " positions, " << wins << " wins, " << counter_threats
            << " in which both sides can threaten\n";
}

INSTANTIATE_TEST_SUITE_P(Games, MiddleGames,
                         testing::Values(Sample{"qubic", 25}, Sample{"6x6,k=4", 22},
                                         Sample{"9x4,k=4", 20}, Sample{"5x5,k=4", 18},
                                         Sample{"7x7,k=5", 18}, Sample{"9x8,k=5", 20}),
                         name_of_game);

Outcome outcome_of_start(const char* game, const SolverOptions& options) {
  const Board board(parse_game(game));
  return Solver(board.rules(), options).solve(board, {.weak = true}).bounds.lower.outcome();
}

TEST(PublishedValues, OfFreePlacement_Slow) {
  for (const char* game : {"5,4,4", "5,5,4", "7,4,4", "6,6,5", "7,7,5"}) {
    EXPECT_EQ(outcome_of_start(game, {.memory = 32 << 20}), Outcome::draw) << game;
  }
  for (const char* game : {"6,5,4", "6,6,4", "3x3x3,k=3"}) {
    EXPECT_EQ(outcome_of_start(game, {.memory = 32 << 20}), Outcome::win) << game;
  }
}

/// The win takes 21 plies, so a search of each move in turn would show in the nodes.
TEST(WeakBestMove, ComesFromTheWinByThreatsWithNoMoreSearch) {
  const Board board = Notation{Rules::qubic()}.parse("36,61,49,53,7,47,50,6,15,11,51,52");
  Solver solver(board.rules(), {.threads = 1, .memory = 4 << 20});
  const Solution solution = solver.solve(board, {.weak = true});
  EXPECT_LE(solution.nodes, 2);
  EXPECT_EQ(solver.solve(board.after(*solution.best), {.weak = true}).bounds,
            Bounds::exactly({-1}));
}

/// After O's block, two of X's exchanges fill a third line between them.
TEST(Exchanges, ThatCompleteALineWin) {
  const Board board = Notation{Rules::qubic()}.parse(
      "xxo./xx../.x.x/xoxo|xoxx/oox./...o/oxo.|o..x/...x/xoxo/..oo|o..o/oo.x/xxoo/x.ox");
  EXPECT_EQ(Solver(board.rules(), {.memory = 1 << 20}).solve(board).bounds, Bounds::exactly({-9}));
}

TEST(ProofNumbers, FinishWithATableOfAFewEntries) {
  for (const int threads : {1, 4}) {
    const SolverOptions tiny{Algorithm::dfpn, threads, SolverOptions::kMinMemory};
    EXPECT_EQ(outcome_of_start("5,4,4", tiny), Outcome::draw);
    EXPECT_EQ(outcome_of_start("7,6,5", tiny), Outcome::draw);
    EXPECT_EQ(outcome_of_start("6,6,4", tiny), Outcome::win);
    EXPECT_EQ(outcome_of_start("4,4,4,gravity", tiny), Outcome::draw);
    EXPECT_EQ(outcome_of_start("4,3,3,misere", tiny), Outcome::loss);
  }
}

/// Oren Patashnik's strategic moves. A line is a board with its runs of empty cells as numbers, and
/// a cell.
TEST(QubicDictionary, EveryMoveWins_Slow) {
  std::ifstream file(std::filesystem::path(INAROW_REFERENCE_DATA) / "qubic/dictionary.txt");
  if (!file) GTEST_SKIP() << "no reference data in " << INAROW_REFERENCE_DATA;
  std::string line;
  while (std::getline(file, line) && !line.starts_with("-----")) continue;
  Solver solver(Rules::qubic(), {.memory = 64 << 20});
  int number = 0;
  for (; std::getline(file, line); ++number) {
    std::vector<Stone> cells;
    int run = 0;
    for (const char letter : line.substr(0, line.find(' '))) {
      const bool is_stone = letter == 'x' || letter == 'o';
      if (is_stone) cells.insert(cells.end(), run, Stone::none);
      if (is_stone) cells.push_back(letter == 'x' ? Stone::x : Stone::o);
      run = is_stone ? 0 : 10 * run + letter - '0';
    }
    cells.resize(64);
    const Board board =
        Board::from_cells(Rules::qubic(), cells).after({std::stoi(line.substr(line.find(' ')))});
    if (!is_thorough() && (number % 40 != 0 || board.stones() < 7)) continue;
    ASSERT_EQ(solver.solve(board, {.weak = true}).bounds, Bounds::exactly({-1})) << line;
  }
  EXPECT_EQ(number, 2929);
}

}  // namespace
}  // namespace inarow::test
