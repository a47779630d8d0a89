// The facts that a search reports and learns, and the opening book.

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <mutex>
#include <set>

#include "core/board_list.hpp"
#include "engine/backends/placement/attack_table.hpp"
#include "engine/store/store.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

class LearnedFacts : public testing::TestWithParam<GameSample> {};

TEST_P(LearnedFacts, LeaveEveryScoreAsTheRefereeHasIt) {
  const Rules rules = parse_game(GetParam().game);
  const std::vector<Scored> positions = unfinished_positions(rules, GetParam().empty_cells);
  // So little memory leaves no room for a local table, and all lookups go where the facts are.
  Engine solver(rules, {.threads = 1, .memory = SolverOptions::kMinMemory});
  for (const auto& [board, score] : positions) {
    ASSERT_EQ(PackedBoard::of(PackedBoard::of(board).unpack(rules)), PackedBoard::of(board));
    ASSERT_EQ(solver.solve(board, {.detail = Detail::score}).bounds, Bounds::exactly(score))
        << describe(board);
    solver.resumable()->learn({PackedBoard::of(board), Bounds::exactly(score), Fact::kLeastNodes});
  }
}

INSTANTIATE_TEST_SUITE_P(Boards, LearnedFacts,
                         testing::Values(GameSample{"4x3,k=3,gravity"},
                                         GameSample{"3x4,k=3,gravity"},
                                         GameSample{"3x3,k=3,misere"}, GameSample{"connect4", 11}),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(Slow, LearnedFacts, testing::Values(GameSample{"10x7,k=4,gravity", 10}),
                         name_of_game);

TEST(ReportedFacts, AreTrueAndSpareTheNextSearch_Slow) {
  for (const auto& [game, threads] :
       {std::pair{"7x4,k=4,gravity", 1}, {"6x5,k=4,gravity", 3}, {"7x4,k=4,gravity,misere", 1}}) {
    const Board start(parse_game(game));
    const auto search = [&](Engine& solver, Job& job) {
      for (const int target : {0, 1}) solver.search(start, {{target - 1}, {target}}, job);
    };
    const EngineOptions options{.threads = threads, .memory = 8 << 20};
    Engine first(start.rules(), options);
    Engine second(start.rules(), options);
    Engine checker(start.rules(), {.threads = 1, .memory = 8 << 20});
    std::vector<Fact> facts;
    std::mutex mutex;
    Job cold;
    cold.pass_facts_to([&](const Fact& fact) {
      const std::lock_guard lock(mutex);
      facts.push_back(fact);
    });
    search(first, cold);
    ASSERT_FALSE(facts.empty()) << game;
    for (const Fact& fact : facts) {
      const Score score = checker.solve(fact.board.unpack(start.rules())).bounds.lower;
      ASSERT_EQ(fact.bounds.clamp(score), score) << game;
      second.resumable()->learn(fact);
    }
    Job warm;
    search(second, warm);
    EXPECT_LT(warm.nodes(), cold.nodes() * 3 / 4) << game;
  }
}

/// Solves with a store, and gives `pupil` only its attacks. Returns the nodes of that solve.
std::uint64_t teach_stored_attacks(const Board& board, const EngineOptions& options,
                                   Engine& pupil) {
  const std::string path = testing::TempDir() + "attacks-" + std::to_string(getpid());
  Engine first(board.rules(), options, std::make_shared<Store>(path, board.rules()));
  const std::uint64_t nodes = first.solve(board, {.weak = true}).nodes;
  first.save();
  Store(path, board.rules()).recall(1 << 20, [&](const Fact& fact) {
    if (fact.of_family) pupil.resumable()->learn(fact);
  });
  std::filesystem::remove(path);
  return nodes;
}

TEST(StoredAttacks, SpareTheNextSearchAndLeaveEveryScoreAsItWas_Slow) {
  const Board start(parse_game("7x4,k=4"));
  const EngineOptions options{.threads = 1, .memory = 16 << 20};
  Engine second(start.rules(), options);
  const std::uint64_t cold = teach_stored_attacks(start, options, second);
  const Solution warm = second.solve(start, {.weak = true});
  EXPECT_EQ(warm.bounds, Bounds::exactly({0}));
  EXPECT_LT(warm.nodes, cold / 4);
  Engine plain(start.rules(), options);
  const Board opening = start.after({10});
  for (const Move move : opening.moves()) {
    const Board board = opening.after(move);
    EXPECT_EQ(second.solve(board, {.weak = true}).bounds, plain.solve(board, {.weak = true}).bounds)
        << describe(board);
  }
}

TEST(StoredAttacks, KeepTheWinsOfTheSearchForThreats_Slow) {
  const Board board = Notation{Rules::gomoku()}.parse("h8 a1");
  const EngineOptions options{.threads = 1, .memory = 64 << 20};
  Engine second(board.rules(), options);
  const std::uint64_t cold = teach_stored_attacks(board, options, second);
  const Solution warm = second.solve(board, {.weak = true});
  EXPECT_EQ(warm.bounds, Bounds::exactly({1}));
  EXPECT_LT(warm.nodes, cold / 10);
}

TEST(StoredAttacks, AreReadAsTheyWereWritten) {
  const Uint512 last = bit<Uint512>(399);
  const AttackResult written{last | 0b1101, last | 0b1110, last | 0b1000, 400,
                             127,           true,          false,         false};
  const AttackTable::Row row = AttackTable::Row::of(written, 7);
  EXPECT_EQ(row.cells, "adeE" + std::string(395, '-') + 'E');
  const AttackResult read = row.result();
  EXPECT_TRUE(read.attacker == written.attacker && read.defender == written.defender &&
              read.zone == written.zone);
  EXPECT_EQ(
      std::tuple(read.moves_left, read.attacker_moves, read.defender_has_lines, read.attacker_wins),
      std::tuple(127, true, false, false));
}

class Candidates : public testing::TestWithParam<GameSample> {};

/// A cluster searches no other move.
TEST_P(Candidates, IncludeAMoveThatReachesTheTargetIfAnyDoes) {
  const Rules rules = parse_game(GetParam().game);
  Engine solver(rules, {.threads = 1, .memory = 1 << 20});
  for (const auto& [board, score] : unfinished_positions(rules, GetParam().empty_cells)) {
    for (Score target = solver.bounds(board).lower.next(); target <= score;
         target = target.next()) {
      const std::vector<Move> moves = solver.resumable()->candidates(board, target);
      const auto reaches = [&, &from = board](Move move) {
        return -solver.solve(from.after(move), {.detail = Detail::score}).bounds.lower >= target;
      };
      ASSERT_TRUE(std::any_of(moves.begin(), moves.end(), reaches))
          << describe(board) << " for " << target.value;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Slow, Candidates,
                         testing::Values(GameSample{"5x2,k=3"}, GameSample{"4x3,k=3"},
                                         GameSample{"4x4,k=4", 10}, GameSample{"6x5,k=4", 9},
                                         GameSample{"connect4", 11}),
                         name_of_game);

/// The root's moves have no node in common, so together they cannot have cost more than all.
TEST(ReportedFacts, CountOnlyTheirOwnNodesWhenThreadsSearch_Slow) {
  const Board start(parse_game("8x4,k=4,gravity"));
  Engine solver(start.rules(), {.threads = 4, .memory = 8 << 20});
  std::mutex mutex;
  std::set<PackedBoard> moves;  // Two threads that finish one at the same moment both report it.
  std::uint64_t of_moves = 0;
  Job job;
  job.pass_facts_to([&](const Fact& fact) {
    const std::lock_guard lock(mutex);
    if (fact.board.stones() == 1 && moves.insert(fact.board).second) of_moves += fact.nodes;
  });
  EXPECT_EQ(solver.search(start, {{-1}, {0}}, job), Score{-1});
  EXPECT_GT(of_moves, job.nodes() / 2);
  EXPECT_LE(of_moves, job.nodes());
}

class StoredSolver : public ShellTest {};

TEST_F(StoredSolver, TakesItsStoreIntoItsTableAgainAfterClear_Slow) {
  const Board start(parse_game("8x4,k=4,gravity"));
  const SolverOptions options{.threads = 1, .memory = 8 << 20};
  const std::string path = run("inarow solve --game 8x4,k=4,gravity --threads 1 --store a >&2\n"
                               "sqlite3 a 'DELETE FROM bounds WHERE ply < 2'; printf %s $PWD/a")
                               .out;
  Solver solver(start.rules(), options, path);
  solver.solve(start.after({24}).after({24 + 1}).after({16}), {.time_limit = 0});
  solver.clear();
  const Request weak{.weak = true, .detail = Detail::score};
  EXPECT_LT(solver.solve(start, weak).nodes,
            Solver(start.rules(), options).solve(start, weak).nodes / 2);
}

TEST_F(StoredSolver, ThatWasStoppedHalfwayResumesWithLessWork_Slow) {
  const Board start(parse_game("8x4,k=4,gravity"));
  const EngineOptions options{"best", 1, 8 << 20};
  const Bounds draw_or_not{{-1}, {0}};
  Job whole;
  Engine(start.rules(), options).search(start, draw_or_not, whole);

  const std::string path = run("printf %s $PWD/a").out;
  const auto search = [&](Job& job) {
    return Engine(start.rules(), options, std::make_shared<Store>(path, start.rules()))
        .search(start, draw_or_not, job);
  };
  Job stopped;
  ASSERT_FALSE(stopped.try_within(whole.nodes() / 2, [&] { return search(stopped); }));
  Job resumed;
  EXPECT_EQ(search(resumed), Score{-1});
  EXPECT_LT(resumed.nodes(), whole.nodes() * 4 / 5);
}

class OpeningBook : public testing::Test {
 protected:
  const Rules rules_ = Rules::connect4();
  Store book_{INAROW_PROGRAMS "/connect4.store", rules_, Store::ReadOnly()};
};

/// The counts are Böck's (2025).
TEST_F(OpeningBook, HasThePublishedScoresAndCounts) {
  EXPECT_LT(std::filesystem::file_size(book_.name()), 2 << 20);
  const Board start(rules_);
  const std::array<int, 7> first_moves{-2, -1, 0, 1, 0, -1, -2};
  for (int column = 0; column < 7; ++column) {
    EXPECT_EQ(-book_.find(PackedBoard::of(start.after(*start.drop(column)))),
              Bounds::exactly({first_moves.at(column)}));
  }
  using WonDrawnLost = std::array<int, 3>;
  Job job;
  BoardList ply = BoardList::start(rules_);
  for (const WonDrawnLost published :
       {WonDrawnLost{1, 2, 4}, {27, 12, 10}, {35, 58, 145}, {690, 200, 230}}) {
    ply = next_ply(rules_, ply, nullptr, job);
    WonDrawnLost counts{};
    for (const PackedBoard board : ply) {
      const Bounds bounds = board.stones() % 2 == 0 ? book_.find(board) : -book_.find(board);
      ASSERT_TRUE(bounds.is_exact());
      ++counts.at(1 - static_cast<int>(bounds.lower.outcome()));
    }
    EXPECT_EQ(counts, published);
  }
}

TEST_F(OpeningBook, AgreesWithASampleSolvedAgain_Slow) {
  Solver solver(rules_, {.memory = 32 << 20});
  std::mt19937_64 random(1);
  for (int index = 0; index < 12; ++index) {
    const Board board = board_after(rules_, careful_random_play(rules_, 6 - index / 10, random));
    EXPECT_EQ(solver.solve(board, {.detail = Detail::score}).bounds,
              book_.find(PackedBoard::of(board)))
        << describe(board);
  }
}

}  // namespace
}  // namespace inarow::test
