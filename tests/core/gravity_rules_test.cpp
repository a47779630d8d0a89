// Each rule and key reduction of gravity games, alone, against the referee.

#include <gtest/gtest.h>

#include <map>

#include "core/games/gravity/knowledge.hpp"
#include "core/games/gravity/layered_shape.hpp"
#include "core/search/partition.hpp"
#include "core/search/stats.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/samples.hpp"

namespace inarow::test {
namespace {

struct Only {
  std::string_view on{};

  bool uses(auto technique) const { return technique.kName == on; }
};

template <class Shape>
class Trial {
  using Game = GravityKnowledge<Shape, Only>;
  using Position = typename Game::Position;

 public:
  Trial(const Rules& rules, const std::vector<Scored>& positions) : rules_(rules) {
    const Game game = with_only({});
    for (const auto& [board, score] : positions) {
      const Position position = game.position_of(board);
      const Bounds bounds = game.bounds(position);
      EXPECT_EQ(bounds.clamp(score), score) << describe(board);
      if (!bounds.is_exact()) open_.push_back({&board, position, score});
      scores_[{position.mover, position.occupied}] = score;
    }
  }

  void check_everything() const {
    check_rulings();
    check_follow_up();
    EXPECT_LE(check_keys({Mirror::kName}), check_keys({}));
    for (const TechniqueInfo& each : GravityTechniques::kAll) check_search(each.name);
  }

 private:
  struct Open {
    const Board* board;
    Position position;
    Score score;
  };

  Game with_only(std::string_view technique) const { return Game(rules_, {technique}); }

  /// A rule can err only by claiming too much, so these two targets are all that need be asked.
  void check_rulings() const {
    const Game game = with_only({});
    std::map<std::string_view, int> uses;
    typename Game::Children children;
    for (const auto& [board, position, score] : open_) {
      for (const Score target : {score, score.next()}) {
        const auto ruling = game.expand(position, target, children);
        if (!ruling) continue;
        ++uses[ruling->rule];
        ASSERT_EQ(ruling->reached, score >= target) << describe(*board);
      }
    }
    EXPECT_GT(uses[Ruling::kNoReply], 0);
    EXPECT_GT(uses[Ruling::kDistance], 0);
  }

  void check_follow_up() const {
    using Bits = typename Game::Bits;
    const Shape shape(rules_);
    const Grid<Shape, Bits, 0> grid(shape);
    int uses = 0;
    for (const auto& [board, position, score] : open_) {
      const FollowUpPlan plan(
          grid, {position.occupied ^ position.mover, position.mover,
                 position.occupied ^ shape.get().cells, grid.playable_cells(position.occupied),
                 position.waiter_threats, board->empty_cells() % 2 != 0});
      ASSERT_EQ(plan.lanes_reaching((-score).next()), 0) << describe(*board);
      uses += plan.lanes_reaching(-score) != 0 ? 1 : 0;
    }
    EXPECT_GT(uses, 0);
  }

  /// Returns the number of different keys.
  std::size_t check_keys(Only switches) const {
    const Game game(rules_, switches);
    std::map<typename Game::Key, Score> by_key;
    typename Game::Children children;
    for (const auto& [board, position, score] : open_) {
      if (game.expand(position, Score{0}, children)) continue;
      game.identify(position, children, true);
      for (int index = 0; index < children.size; ++index) {
        const Position child = game.child(position, children, index);
        const Score truth = scores_.at({child.mover, child.occupied});
        if (by_key.try_emplace(children.key(index), truth).first->second == truth) continue;
        ADD_FAILURE() << "a child shares its key with another score: " << describe(*board);
        return 0;
      }
    }
    return by_key.size();
  }

  void check_search(std::string_view technique) const {
    const Game game = with_only(technique);
    LocalPatterns<Game> local(8192);
    SharedPatterns<Game> shared(8192);
    Job job;
    NodeCounter stats(job);
    typename Game::History history;
    PartitionSearch search(game, &local, &shared, history, stats);
    for (const auto& [board, position, score] : open_) {
      ASSERT_TRUE(search.answer(position, score).reached) << describe(*board);
      ASSERT_FALSE(search.answer(position, score.next()).reached) << describe(*board);
    }
  }

  Rules rules_;
  std::vector<Open> open_;
  std::map<std::pair<typename Shape::Word, typename Shape::Word>, Score> scores_;
};

class GravityRules : public testing::TestWithParam<GameSample> {};

TEST_P(GravityRules, EachAloneAgreesWithTheReferee) {
  const Rules rules = parse_game(std::string(GetParam().game) + ",gravity");
  const std::vector<Scored> positions = unfinished_positions(rules, GetParam().empty_cells);
  if (ColumnShape<std::uint64_t>::fits(rules)) {
    Trial<AnyShape<std::uint64_t>>(rules, positions).check_everything();
  } else if (ColumnShape<Uint128>::fits(rules)) {
    Trial<AnyShape<Uint128>>(rules, positions).check_everything();
  } else {
    ASSERT_TRUE(LayeredShape<std::uint64_t>::fits(rules));
    Trial<AnyShape<std::uint64_t, LayeredShape>>(rules, positions).check_everything();
  }
}

INSTANTIATE_TEST_SUITE_P(Quick, GravityRules,
                         testing::Values(GameSample{"3x5,k=3"}, GameSample{"3x6,k=3"},
                                         GameSample{"7x6,k=4", 16}, GameSample{"7x5,k=4", 15},
                                         GameSample{"6x7,k=4", 17}, GameSample{"9x4,k=4", 14},
                                         GameSample{"10x6,k=4", 16}, GameSample{"4x4x2,k=4", 11},
                                         GameSample{"4x4x4,k=4", 12}),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(Slow, GravityRules,
                         testing::Values(GameSample{"4x4,k=4"}, GameSample{"5x3,k=4"},
                                         GameSample{"4x4,k=3"}, GameSample{"5x3,k=3"},
                                         GameSample{"4x5,k=3"}, GameSample{"7x2,k=3"},
                                         GameSample{"8x7,k=5", 14}, GameSample{"11x7,k=5", 14},
                                         GameSample{"2x3x3,k=3"}, GameSample{"3x2x2,k=3"},
                                         GameSample{"4x3x4,k=4", 12}, GameSample{"3x5x4,k=4", 13}),
                         name_of_game);

}  // namespace
}  // namespace inarow::test
