#include "verify/prover/player.hpp"

#include <gmock/gmock.h>

#include <set>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "formats/text.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/proofs.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::test {
namespace {

using GroundsKind = proof::Grounds::Kind;

proof::Strategies strategies_in(std::string_view text) {
  std::deque<proof::Lemma> lemmas;
  proof::Checker checker(&lemmas);
  read_whole(checker, text);
  return {checker, std::move(lemmas)};
}

proof::Strategies strategies_for(Engine& solver, const Board& board) {
  return strategies_in(proof_text(solver, board));
}

/// Plays one strategy against some moves of the opponent's, and expects it to meet its goal.
struct StrategyTrial {
  proof::Goal goal;
  std::function<std::vector<Move>(const Board&)> opponents_moves;
  std::set<GroundsKind> seen{};

  void play_on(const Board& board, const proof::Player& player) {
    const bool is_players = letter_of(board.to_move()) == goal.player;
    if (const auto score = board.final_score()) {
      ASSERT_GE(is_players ? *score : -*score, Score{goal.must_win ? 1 : 0}) << describe(board);
      return;
    }
    ASSERT_EQ(player.move().has_value(), is_players) << describe(board);
    seen.insert(player.grounds().kind);
    for (const Move move :
         is_players ? std::vector{Move{*player.move()}} : opponents_moves(board)) {
      proof::Player next = player;
      next.play(move.cell);
      ASSERT_NO_FATAL_FAILURE(play_on(board.after(move), next));
    }
  }
};

class PlayedProofs : public testing::TestWithParam<Sample> {};

TEST_P(PlayedProofs, MeetTheirGoalAgainstEveryLine) {
  const Rules rules = parse_game(GetParam().game);
  Engine solver(rules, {.threads = 1, .memory = 1 << 20});
  for (const Case& each : random_cases(rules, 25, GetParam().empty_cells)) {
    const proof::Strategies strategies = strategies_for(solver, each.board);
    for (const proof::Goal goal : proof::goals_of(strategies.claim())) {
      StrategyTrial trial{goal, [](const Board& board) { return board.moves(); }};
      ASSERT_NO_FATAL_FAILURE(trial.play_on(each.board, {strategies, goal.player}));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Small, PlayedProofs,
                         testing::Values(Sample{"tictactoe", 8}, Sample{"3x3,k=3,misere", 7},
                                         Sample{"4x4,k=4,gravity", 10}),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(Slow, PlayedProofs,
                         testing::Values(Sample{"4x4,k=4", 10}, Sample{"5x5,k=4", 10},
                                         Sample{"7x2,k=3", 10}, Sample{"7x3,k=3,exact", 9},
                                         Sample{"7x5,k=4,exact", 9}, Sample{"6x6,k=5", 10},
                                         Sample{"5x4,k=4,gravity", 12},
                                         Sample{"3x3x2,k=3,gravity", 9}),
                         name_of_game);

/// A cell on which the side to move has most to gain, give or take chance. Moves at random would
/// seldom come near a line.
Move pressing_move(const proof::Rules& rules, const Board& board, std::mt19937_64& random) {
  std::vector<std::uint64_t> gains(rules.size());
  for (const proof::Line& line : rules.lines()) {
    std::uint64_t weight = 1;
    for (const int cell : line.cells)
      weight *= board.at(cell) == Stone::none ? 1 : board.at(cell) == board.to_move() ? 3 : 0;
    for (const int cell : line.cells) gains[cell] += weight;
  }
  for (std::uint64_t& gain : gains) gain *= 8 + random() % 16;
  return std::ranges::max(board.moves(), {}, [&](Move move) { return gains[move.cell]; });
}

// The prover prefers pairs where it finds them, so this proof is written out.
TEST(PlayedPotential, BlocksEveryLine) {
  const proof::Strategies strategies = strategies_in(
      "inarow-proof 2\ngame 4 4 1 4\nclaim ................ x draw\n"
      "strategy x holds\nx............... blocks\nroot 0\n"
      "strategy o holds\n................ blocks\nroot\nend\n");
  const proof::Rules rules(strategies.claim().game);
  std::mt19937_64 random(1);
  StrategyTrial trial{{'o', false}, [&](const Board& board) {
                        return board.stones() < 4
                                   ? board.moves()
                                   : std::vector{pressing_move(rules, board, random)};
                      }};
  trial.play_on(Board(parse_game("4x4,k=4")), {strategies, 'o'});
  EXPECT_THAT(trial.seen, testing::ElementsAre(GroundsKind::potential));
}

struct ProvedGame {
  const char* game;
  const char* result;
  std::set<GroundsKind> grounds;
  const char* position = "start";
};

void PrintTo(const ProvedGame& each, std::ostream* out) { *out << each.game; }

class PlayedOpenings : public testing::TestWithParam<ProvedGame> {};

TEST_P(PlayedOpenings, MeetTheirGoalAgainstAThousandRandomOpponents) {
  const Board start = Notation{parse_game(GetParam().game)}.parse(GetParam().position);
  Engine solver(start.rules(), {.threads = 1, .memory = 128 << 20});
  const proof::Strategies strategies = strategies_for(solver, start);
  ASSERT_EQ(strategies.claim().result, GetParam().result);
  const proof::Rules rules(strategies.claim().game);
  std::set<GroundsKind> seen;
  for (const proof::Goal goal : proof::goals_of(strategies.claim())) {
    for (int seed = 0; seed < 2000; ++seed) {
      std::mt19937_64 random(seed);
      StrategyTrial trial{goal, [&](const Board& board) {
                            const std::vector<Move> moves = board.moves();
                            return std::vector{seed < 1000 ? moves[random() % moves.size()]
                                                           : pressing_move(rules, board, random)};
                          }};
      ASSERT_NO_FATAL_FAILURE(trial.play_on(start, {strategies, goal.player})) << "seed " << seed;
      seen.merge(trial.seen);
    }
  }
  EXPECT_THAT(seen, testing::IsSupersetOf(GetParam().grounds));
}

INSTANTIATE_TEST_SUITE_P(
    Slow, PlayedOpenings,
    testing::Values(ProvedGame{"connect4", "win", {GroundsKind::answers, GroundsKind::follow_up}},
                    ProvedGame{"qubic", "win", {GroundsKind::answers, GroundsKind::threats}},
                    ProvedGame{"gomoku", "win", {GroundsKind::threats}, "h8 a1 i9 j10"},
                    ProvedGame{"7x7,k=5", "draw", {GroundsKind::pattern, GroundsKind::pairing}},
                    ProvedGame{"5x5,k=4", "draw", {GroundsKind::pattern}},
                    ProvedGame{"5x4,k=4,gravity", "draw", {GroundsKind::pairing}}),
    name_of_game);

}  // namespace
}  // namespace inarow::test
