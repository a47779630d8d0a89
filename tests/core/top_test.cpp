// Proof numbers at the top of a search, against the referee, whatever the estimates.

#include <gtest/gtest.h>

#include "core/games/gravity/knowledge.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "core/search/top_game.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/wild_guide.hpp"

namespace inarow::test {
namespace {

using Game = GravityKnowledge<AnyShape<std::uint64_t>>;

class Top : public testing::TestWithParam<GameSample> {};

/// The tables are tiny and never cleared, and many leaves outrun their budget.
TEST_P(Top, AgreesWithTheRefereeWhateverItsGuideSays) {
  const Rules rules = parse_game(std::string(GetParam().game) + ",gravity");
  const Game game(rules);
  LocalPatterns<Game> local(4096);
  SharedPatterns<Game> shared(4096);
  TopTable<Game> table(4096);
  Job job;
  NodeCounter stats(job);
  Game::History history;
  PartitionSearch leaves(game, &local, &shared, history, stats);
  WildGuide guide;
  const TopGame top(game, guide, leaves, shared, nullptr, 4);
  for (const auto& [board, score] : unfinished_positions(rules, GetParam().empty_cells)) {
    const auto position = game.position_of(board);
    if (game.bounds(position).is_exact()) continue;
    for (const Score target : {score, score.next()}) {
      const ProofAnswer answer =
          ProofNumberSearch(top, table, stats).solve({position, target, game.key(position)});
      ASSERT_EQ(answer.succeeds, score >= target) << describe(board);
    }
  }
  EXPECT_GT(guide.calls, 100);
}

INSTANTIATE_TEST_SUITE_P(Grounds, Top,
                         testing::Values(GameSample{"3x5,k=3"}, GameSample{"4x4,k=4"},
                                         GameSample{"7x6,k=4", 16}, GameSample{"9x5,k=4", 15},
                                         GameSample{"8x6,k=5", 14}),
                         name_of_game);

TEST(Stats, GivesUpASearchAtItsBudgetAndGoesOn) {
  Job job;
  NodeCounter stats(job);
  const auto search_of = [&](int nodes) {
    return [&stats, nodes] {
      for (int node = 0; node < nodes; ++node) stats.visit(node);
      return true;
    };
  };
  EXPECT_EQ(stats.try_within(10, search_of(5000)), std::nullopt);
  EXPECT_EQ(stats.nodes(), 10);
  EXPECT_EQ(stats.try_within(5001, search_of(5000)), true);
  EXPECT_EQ(stats.try_within(10, [&] { return stats.try_within(100, search_of(50)).has_value(); }),
            std::nullopt);
}

TEST(Stats, CountsTheNodesOfMovesThatFailedBeforeACutOff) {
  struct At {
    int ply;
    int stones() const { return ply; }
  };
  Job job;
  job.keep_profile();
  {
    ProfileStats stats(job);
    // The root's first move takes three nodes and fails. Its second cuts off.
    for (const int ply : {0, 1, 2, 2}) stats.visit(At{ply});
    stats.cut_off(At{1}, 2);
    for (const int ply : {1, 2}) stats.visit(At{ply});
    stats.cut_off(At{0}, 2);
  }
  const Profile profile = job.profile().value_or(Profile{});
  EXPECT_EQ(profile.plies[0].failed_move_nodes, 3);
  EXPECT_EQ(profile.plies[1].failed_move_nodes, 1);
}

}  // namespace
}  // namespace inarow::test
