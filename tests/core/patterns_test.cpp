// A pattern that is too general gives a wrong answer only rarely. So each is tried on other
// positions that meet it, against the referee.

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "core/games/gravity/knowledge.hpp"
#include "core/games/gravity/layered_shape.hpp"
#include "core/search/null_window.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "core/search/top_game.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/wild_guide.hpp"
#include "verify/sampling/random_play.hpp"

namespace inarow::test {
namespace {

template <class Shape>
class PatternTrial {
  using Game = GravityKnowledge<Shape>;
  using Position = typename Game::Position;
  using Word = typename Game::Word;

  /// A pattern, what it is said to prove, and the rule or search that made it.
  struct Claim {
    std::string_view maker;
    Position position;
    Score target;
    PatternAnswer answer;
  };

 public:
  explicit PatternTrial(const Rules& rules) : rules_(rules), game_(rules) {}

  /// Every pattern of a whole game, on every position of that game with the same heights.
  void try_on_every_position() {
    std::map<Word, std::vector<std::pair<Position, Score>>> by_heights;
    for (const auto& [board, score] : unfinished_positions(rules_, 0)) {
      const Position position = game_.position_of(board);
      by_heights[position.occupied].emplace_back(position, score);
    }
    for (const auto& [heights, positions] : by_heights) {
      std::set<std::tuple<Score, bool, Pattern>> tried;
      for (const auto& [position, score] : positions) {
        for (const Claim& claim : claims_about(position, score)) {
          if (!tried.emplace(claim.target, claim.answer.reached, claim.answer.pattern).second)
            continue;
          for (const auto& [other, truth] : positions) {
            if (meets(other, claim.answer)) confirm(claim, other, truth >= claim.target);
          }
        }
      }
    }
    expect_each_maker_to_be_tried();
  }

  /// Patterns of seeded positions, on boards in which the prover has as little as they allow.
  void try_on_least_boards(int empty_cells) {
    const int enough = is_thorough() ? 2000 : 120;
    for (int seed = 0; seed < 200 * enough && !testing::Test::HasFailure(); ++seed) {
      const auto position = random_open_position(4 + seed % (empty_cells - 3));
      if (!position) continue;
      for (const Claim& claim : claims_about(*position, score_by_search(*position))) {
        if (tried_[claim.maker] >= enough) continue;
        const Position other = least_board(claim);
        confirm(claim, other, score_by_referee(other) >= claim.target);
      }
      if (std::ranges::all_of(kMakers, [&](auto maker) { return tried_[maker] >= enough; })) break;
    }
    expect_each_maker_to_be_tried();
  }

  /// The same with more empty cells than the referee can search. A search with no patterns, which
  /// the test above holds to the referee, judges instead.
  void try_on_deep_boards(int empty_cells) {
    for (int seed = 0; seed < (is_thorough() ? 3000 : 150) && !testing::Test::HasFailure();
         ++seed) {
      const auto position = random_open_position(empty_cells - seed % 4);
      if (!position) continue;
      for (const Claim& claim : claims_about(*position, score_by_search(*position))) {
        const Position other = least_board(claim);
        confirm(claim, other, reaches_without_patterns(other, claim.target));
      }
    }
    EXPECT_GT(tried_[kSearch], 0);
  }

 private:
  static constexpr std::string_view kSearch = "search";
  static constexpr std::string_view kTop = "top";
  static constexpr std::array<std::string_view, 5> kMakers{Ruling::kNoReply, Ruling::kDistance,
                                                           FollowUp::kName, kSearch, kTop};

  /// The two answers that are hardest to prove, and that there is no win in three plies.
  std::vector<Claim> claims_about(const Position& position, Score score) {
    std::vector<Claim> claims;
    if (game_.bounds(position).is_exact()) return claims;
    const Score soon = Score::win_in(3, game_.empty_cells(position));
    for (const Score target : std::set{score, score.next(), soon}) {
      typename Game::Children children;
      Pattern pattern(0);
      if (const auto ruling = game_.expand(position, target, children, pattern)) {
        claims.push_back({ruling->rule, position, target, {pattern, ruling->reached}});
        continue;
      }
      claims.push_back({kSearch, position, target, search_.answer(position, target)});
      if (const auto answer = answer_of_the_top(position, target))
        claims.push_back({kTop, position, target, *answer});
    }
    for (const Claim& claim : claims) {
      EXPECT_EQ(claim.answer.reached, score >= claim.target) << describe_position(position);
      EXPECT_TRUE(meets(position, claim.answer)) << claim.maker << describe_position(position);
    }
    return claims;
  }

  /// Its leaves have a tiny budget, so that the top itself makes most of the pattern.
  std::optional<PatternAnswer> answer_of_the_top(const Position& position, Score target) {
    if (game_.empty_cells(position) > 14) return std::nullopt;
    PartitionSearch leaves(game_, &local_, &tops_patterns_, history_, stats_);
    const TopGame top(game_, guide_, leaves, tops_patterns_, nullptr, 4);
    ProofNumberSearch(top, top_, stats_).solve({position, target, game_.key(position)});
    return tops_patterns_.find(question_of(game_, position, target));
  }

  static bool meets(const Position& position, const PatternAnswer& answer) {
    return (answer.pattern & ~answer_for_only(position, answer.reached).pattern) == Pattern(0);
  }

  /// Gives the prover random stones of the opponent's, and then takes away all that it can spare.
  Position least_board(const Claim& claim) {
    Position board = claim.position;
    std::vector<Word> cells;
    for_each_cell(board.occupied, [&](int cell) { cells.push_back(bit<Word>(cell)); });
    for (const bool gives : {true, false, false}) {
      std::shuffle(cells.begin(), cells.end(), random_);
      for (const Word cell : cells) {
        const bool is_provers = ((board.mover & cell) != 0) == claim.answer.reached;
        if (is_provers == gives) continue;
        const Position next = game_.position_of(board.mover ^ cell, board.occupied);
        if (!has_line(next.mover) && !has_line(next.mover ^ next.occupied) &&
            meets(next, claim.answer)) {
          board = next;
        }
      }
    }
    return board;
  }

  bool has_line(Word stones) const { return game_.grid().lines_in(stones).any() != 0; }

  void confirm(const Claim& claim, const Position& other, bool reaches) {
    tried_[claim.maker] += other.mover != claim.position.mover ? 1 : 0;
    EXPECT_EQ(reaches, claim.answer.reached)
        << claim.maker << " on target " << claim.target.value << " of"
        << describe_position(claim.position) << " is wrong for" << describe_position(other);
  }

  void expect_each_maker_to_be_tried() {
    for (const std::string_view maker : kMakers) EXPECT_GT(tried_[maker], 0) << maker;
  }

  std::optional<Position> random_open_position(int empty_cells) {
    std::vector<Move> moves = careful_random_play(rules_, rules_.cells() - empty_cells, random_);
    const Position position = game_.position_of(board_after(rules_, moves));
    if (game_.empty_cells(position) > empty_cells || game_.bounds(position).is_exact())
      return std::nullopt;
    return position;
  }

  bool reaches_without_patterns(const Position& position, Score target) {
    if (const auto known = game_.bounds(position).reach(target)) return *known;
    return NullWindowSearch(game_, &positions_, nullptr, history_, stats_)
        .reaches(position, target);
  }

  Score score_by_search(const Position& position) {
    Score score = game_.bounds(position).upper;
    while (!reaches_without_patterns(position, score)) score = score.previous();
    return score;
  }

  /// The side to move is x, however many stones it has.
  referee::Position for_referee(const Position& position) const {
    referee::Position board{std::string(rules_.cells(), '.'), 'x'};
    for_each_cell(position.occupied, [&](int at) {
      board.cells[game_.shape().cell_of(at)] = has_cell(position.mover, at) ? 'x' : 'o';
    });
    return board;
  }

  Score score_by_referee(const Position& position) {
    const Score score{referee_.score(for_referee(position))};
    EXPECT_EQ(score, score_by_search(position)) << describe_position(position);
    return score;
  }

  std::string describe_position(const Position& position) const {
    return " " + for_referee(position).cells;
  }

  Rules rules_;
  Game game_;
  referee::Referee referee_{referee_game(rules_)};
  std::mt19937_64 random_{1};
  std::map<std::string_view, int> tried_;  // on other positions, by maker

  Job job_;
  NodeCounter stats_{job_};
  typename Game::History history_;
  WildGuide guide_;
  typename InLocalTable<Game>::Table positions_{1 << 18};
  LocalPatterns<Game> local_{1 << 14};
  SharedPatterns<Game> shared_{1 << 14};
  SharedPatterns<Game> tops_patterns_{1 << 12};
  TopTable<Game> top_{1 << 12};
  PartitionSearch<Game, NodeCounter> search_{game_, &local_, &shared_, history_, stats_};
};

void with_trial(const GameSample& sample, const auto& work) {
  const Rules rules = parse_game(std::string(sample.game) + ",gravity");
  if (ColumnShape<std::uint64_t>::fits(rules)) {
    work(PatternTrial<AnyShape<std::uint64_t>>(rules));
  } else if (ColumnShape<Uint128>::fits(rules)) {
    work(PatternTrial<AnyShape<Uint128>>(rules));
  } else if (LayeredShape<std::uint64_t>::fits(rules)) {
    work(PatternTrial<AnyShape<std::uint64_t, LayeredShape>>(rules));
  } else {
    ASSERT_TRUE(LayeredShape<Uint128>::fits(rules));
    work(PatternTrial<AnyShape<Uint128, LayeredShape>>(rules));
  }
}

class PatternsOfAWholeGame : public testing::TestWithParam<GameSample> {};

TEST_P(PatternsOfAWholeGame, HoldForEveryPositionThatMeetsThem) {
  with_trial(GetParam(), [](auto&& trial) { trial.try_on_every_position(); });
}

INSTANTIATE_TEST_SUITE_P(Quick, PatternsOfAWholeGame,
                         testing::Values(GameSample{"4x3,k=3"}, GameSample{"3x5,k=3"}),
                         name_of_game);
INSTANTIATE_TEST_SUITE_P(Slow, PatternsOfAWholeGame,
                         testing::Values(GameSample{"4x4,k=3"}, GameSample{"5x3,k=3"},
                                         GameSample{"7x2,k=3"}, GameSample{"3x2x2,k=3"}),
                         name_of_game);

class PatternsOfRandomPositions : public testing::TestWithParam<GameSample> {};

TEST_P(PatternsOfRandomPositions, HoldWhenTheProverHasNothingElse) {
  with_trial(GetParam(), [](auto&& trial) {
    trial.try_on_least_boards(std::min(10, GetParam().empty_cells));
    trial.try_on_deep_boards(GetParam().empty_cells);
  });
}

INSTANTIATE_TEST_SUITE_P(Quick, PatternsOfRandomPositions,
                         testing::Values(GameSample{"7x6,k=4", 20}, GameSample{"7x5,k=4", 19},
                                         GameSample{"3x4x2,k=3", 14}),
                         name_of_game);
// 10x6 and those after it take 128 bits. 12x9 and 8x8x2 have more lines than a pattern has room
// for.
INSTANTIATE_TEST_SUITE_P(Slow, PatternsOfRandomPositions,
                         testing::Values(GameSample{"6x5,k=3", 20}, GameSample{"5x6,k=3", 20},
                                         GameSample{"9x4,k=4", 20}, GameSample{"6x7,k=4", 24},
                                         GameSample{"8x6,k=5", 20}, GameSample{"8x7,k=5", 20},
                                         GameSample{"4x4x4,k=4", 18}, GameSample{"4x3x3,k=4", 16},
                                         GameSample{"10x6,k=4", 22}, GameSample{"12x9,k=5", 20},
                                         GameSample{"8x8x2,k=5", 16}),
                         name_of_game);

TEST(BitGather, MovesTheBitsUnderAMaskTogether) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t mask = round == 0 ? ~std::uint64_t{0} : random() & random() >> round % 64;
    const std::uint64_t bits = random();
    std::uint64_t expected = 0;
    int next = 0;
    for_each_cell(mask, [&](int at) { expected |= (bits >> at & 1) << next++; });
    ASSERT_EQ(BitGather(mask)(bits), expected);
  }
}

}  // namespace
}  // namespace inarow::test
