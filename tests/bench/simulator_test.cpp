#include "bench/simulator/simulator.hpp"

#include <gtest/gtest.h>

#include "core/search/stats.hpp"
#include "engine/engine.hpp"
#include "formats/game_spec.hpp"
#include "parallel/helpers.hpp"

namespace inarow::test {
namespace {

using bench::Prediction;
using bench::simulate;

/// So many workers share out jobs of 10,000 nodes.
Prediction share_jobs(int workers, int jobs) {
  return simulate(workers, 1, [&] {
    Job job;
    Scope scope;
    run_with_helpers(workers - 1, scope, [&] {
      for (NodeCounter stats(job); jobs-- > 0;) {
        for (int node = 0; node < 10'000; ++node) stats.visit(0);
      }
    });
  });
}

TEST(Simulator, CountsTheTimeToTheEndAndTheIdleTime) {
  EXPECT_EQ(share_jobs(1, 8).ticks, 80'000);
  EXPECT_EQ(share_jobs(1, 8).idle_ticks, 0);
  EXPECT_NEAR(share_jobs(8, 8).ticks, 10'000, 500);
  EXPECT_NEAR(share_jobs(8, 9).ticks, 20'000, 500);
  EXPECT_NEAR(share_jobs(8, 9).idle_ticks, 70'000, 4000);
}

TEST(Simulator, PassesOnWhatAHelperThrows) {
  const auto solve = [] {
    Scope scope;
    const WorkerId caller = this_worker();
    Job job;
    run_with_helpers(3, scope, [&] {
      if (this_worker() != caller) throw Stopped();
      for (NodeCounter stats(job, &scope);;) stats.visit(0);
    });
  };
  EXPECT_THROW(simulate(4, 1, solve), Stopped);
  EXPECT_EQ(Simulation::current, nullptr);
}

struct Simulated {
  Bounds bounds;
  std::uint64_t nodes;
  std::uint64_t ticks;
};

Simulated solve_simulated(const char* game, int workers, int seed, std::size_t memory = 4 << 20) {
  const Board board(parse_game(game));
  Engine solver(board.rules(), {.threads = workers, .memory = memory});
  Solution solution;
  const Prediction prediction = simulate(workers, seed, [&] {
    solution = solver.solve(board, {.weak = true, .detail = Detail::score});
  });
  return {solution.bounds, solution.nodes, prediction.ticks};
}

TEST(Simulator, RepeatsEachScheduleExactlyAndGainsFromWorkers_Slow) {
  for (const char* game : {"7x4,k=4,gravity", "7x4,k=4", "4x4,k=4,misere"}) {
    const Simulated alone = solve_simulated(game, 1, 1);
    const Simulated first = solve_simulated(game, 8, 1);
    const Simulated again = solve_simulated(game, 8, 1);
    EXPECT_EQ(first.bounds, alone.bounds) << game;
    EXPECT_EQ(std::pair(first.nodes, first.ticks), std::pair(again.nodes, again.ticks)) << game;
    EXPECT_NE(first.ticks, solve_simulated(game, 8, 2).ticks) << game;
    EXPECT_LT(first.ticks, alone.ticks) << game;
  }
}

/// Workers then keep overwriting each other's numbers with older ones.
TEST(Simulator, FindsNoCrowdStuckInATinyTable_Slow) {
  for (const char* game : {"7x4,k=4,gravity", "6x4,k=4"}) {
    EXPECT_EQ(solve_simulated(game, 16, 1, 16 << 10).bounds, Bounds::exactly({0})) << game;
  }
}

}  // namespace
}  // namespace inarow::test
