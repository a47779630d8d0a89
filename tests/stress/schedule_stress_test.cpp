// The real schedules on small tables, against the same searches on one thread.

#include <gtest/gtest.h>

#include "core/games/gravity/knowledge.hpp"
#include "core/games/grid/grid_game.hpp"
#include "core/games/placement/attack_game.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "parallel/abdada.hpp"
#include "parallel/parallel_alphabeta.hpp"
#include "parallel/proof_cooperation.hpp"
#include "parallel/workers.hpp"
#include "parallel/young_brothers.hpp"

namespace inarow {
namespace {

constexpr int kThreads = 3;

template <template <class, class> class Schedule>
void expect_no_win_for_the_first_player() {
  using Game = GravityKnowledge<AnyShape<std::uint64_t>>;
  const Rules rules{.width = 7, .height = 4, .k = 4, .gravity = true};
  const Game game(rules);
  Team<Game>::Local local(kThreads, 1 << 14);
  InSharedTable<Game>::Table shared(1 << 20, game.key_bits());
  Job job;
  job.keep_profile();
  // On a busy machine one thread could otherwise finish before the next starts.
  job.take_turns(true);
  const Team<Game> team{game, local, shared, job, kThreads};
  Workers(kThreads).run([&] {
    EXPECT_FALSE((Schedule<Game, ProfileStats>::run(team, game.position_of(Board(rules)), {1})));
  });
  EXPECT_GT(job.profile()->threads.size(), 1);
}

TEST(Schedules, YoungBrothersWait) { expect_no_win_for_the_first_player<YoungBrothers>(); }
TEST(Schedules, Abdada) { expect_no_win_for_the_first_player<Abdada>(); }

TEST(Schedules, TheParallelRung) {
  using Game = GridGame<std::uint64_t>;
  const Game game({.width = 4, .height = 4, .k = 3});
  TableFor<Game::Key> table(1 << 14, Game::kKeyBits);
  for (auto* const each : {&table, static_cast<decltype(&table)>(nullptr)}) {
    Job job;
    NodeCounter stats(job);
    const Game::Position root = each != nullptr ? Game::Position{} : Game::Position{0x8001, 0x0108};
    const Score expected = alphabeta(game, root, {-1}, {1}, stats);
    Score found;
    Workers(kThreads).run([&] {
      found =
          ParallelAlphaBeta<Game, NodeCounter>(game, each, kThreads).search(root, {-1}, {1}, stats);
    });
    EXPECT_EQ(found.outcome(), expected.outcome());
  }
}

TEST(Schedules, ProofNumbersWithVirtualLosses) {
  using Game = AttackGame<std::uint64_t>;
  const Board board({.width = 5, .height = 5, .k = 4});
  const Game game(board.rules());
  Game::Table table(1 << 16);
  Job job;
  VirtualLosses shared(kThreads);
  std::atomic<int> answers = 0;
  Workers(kThreads).run([&] {
    run_with_helpers(kThreads - 1, shared.scope, [&] {
      NodeCounter stats(job);
      const auto attack = Game::Position::of(board, {1});
      EXPECT_FALSE(
          ProofNumberSearch(game, table, stats, ProofCooperation(shared)).solve(attack).succeeds);
      ++answers;
      shared.scope.cancel();
    });
  });
  EXPECT_GT(answers, 0);
}

}  // namespace
}  // namespace inarow
