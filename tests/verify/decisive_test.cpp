#include "verify/sampling/decisive.hpp"

#include <gtest/gtest.h>

#include "engine/opponent.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/printing.hpp"
#include "verify/judge/grading.hpp"

namespace inarow::test {
namespace {

bool is_won_at_once(const Board& board, Move move) {
  return board.after(move).final_score().value_or(Score{0}) < Score{0};
}

/// The definition, in terms of the referee's scores alone.
bool is_decisive_by_referee(const Case& each) {
  const Board& board = each.board;
  bool has_hidden_blunder = false;
  for (const auto& [move, bounds] : each.moves) {
    if (is_won_at_once(board, move)) return false;
    const Score value = bounds.lower;
    const bool loses_at_once =
        value < Score{0} && board.plies_to_end(value) <= (board.rules().misere ? 1 : 2);
    has_hidden_blunder |= value.outcome() < each.score.outcome() && !loses_at_once;
  }
  return has_hidden_blunder;
}

std::vector<TestPosition> usual_sample(const char* game, int threads = 2, int positions = 200) {
  Engine solver(parse_game(game), {"best", threads, 1 << 20});
  return choose_test_set(solver, {.positions = positions}, 1, {}).questions;
}

TEST(Decisive, IsWhatTheRefereeCallsSoOnWholeGames) {
  for (const char* game : {"tictactoe", "4x3,k=3,gravity", "3x3,k=3,misere", "2x2x2,k=2,gravity"}) {
    const Rules rules = parse_game(game);
    const PlausiblePlay play(rules);
    for (const Case& each : whole_game(rules))
      ASSERT_EQ(is_decisive(play, each), is_decisive_by_referee(each)) << describe(each.board);
  }
}

TEST(Decisive, ASampleHasTheRefereesScoresAndItsMovesLeadThere) {
  for (const char* game : {"tictactoe", "4x3,k=3,gravity", "3x3,k=3,misere"}) {
    const Rules rules = parse_game(game);
    referee::Referee judge(referee_game(rules));
    for (const auto& [board, moves, truth] : usual_sample(game, 2, 20)) {
      EXPECT_EQ(board_after(rules, *moves), board);
      EXPECT_TRUE(is_decisive_by_referee(*truth)) << describe(board);
      for (const auto& [move, bounds] : truth->moves)
        EXPECT_EQ(bounds.lower.value, -judge.score(referee_position(board.after(move))));
    }
  }
}

TEST(Decisive, ASampleDoesNotDependOnTheThreads_Slow) {
  for (const char* game : {"connect4", "qubic"}) {
    const auto one = usual_sample(game, 1, 20);
    const auto many = usual_sample(game, 5, 20);
    ASSERT_EQ(one.size(), 20);
    for (std::size_t at = 0; at < one.size(); ++at) EXPECT_EQ(one[at].board, many.at(at).board);
  }
}

using Chooser = std::function<Move(const Board&)>;

Grading examine(const std::vector<TestPosition>& questions, const Chooser& first,
                const Chooser& second) {
  Grading grading{{2, Scorecard(false, false)}};
  for (const TestPosition& question : questions) {
    const std::array replies{Reply{.move = first(question.board)},
                             Reply{.move = second(question.board)}};
    grading.add(question, replies);
  }
  return grading;
}

TEST(Decisive, TheFirstEmptyCellIsMostlyWrong_Slow) {
  const auto first_cell = [](const Board& board) { return board.moves().front(); };
  for (const char* game : {"qubic", "6x5,k=4", "9x9,k=5"}) {
    const Scorecard card = examine(usual_sample(game, 2, 30), first_cell, first_cell).cards[0];
    EXPECT_EQ(card.where_choice_matters().positions(), 30) << game;
    EXPECT_LT(card.all()[Grade::optimal], 15) << game;
  }
}

TEST(Decisive, TellsDeeperLooksApartAndSeldomTwoSeeds_Slow) {
  const auto questions = usual_sample("connect4");
  const auto looking = [](int plies) {
    return [plies](const Board& board) { return lookahead_move(board, plies, 1, {}).move; };
  };
  EXPECT_STREQ(examine(questions, looking(4), looking(2)).counts.stronger(), "first");
  EXPECT_STREQ(examine(questions, looking(4), looking(8)).counts.stronger(), "second");

  const auto seeded = [](int seed) {
    return [random = std::mt19937_64(seed)](const Board& board) mutable {
      return board.moves()[random() % board.moves().size()];
    };
  };
  int verdicts = 0;
  for (int pair = 0; pair < 100; ++pair)
    verdicts +=
        examine(questions, seeded(2 * pair), seeded(2 * pair + 1)).counts.p_value() < 0.05 ? 1 : 0;
  EXPECT_LE(verdicts, 8);
}

}  // namespace
}  // namespace inarow::test
