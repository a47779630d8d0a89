#include "core/table/pattern_table.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "core/games/gravity/knowledge.hpp"
#include "core/search/partition.hpp"

namespace inarow::test {
namespace {

template <class Table>
class PatternTables : public testing::Test {};

using PatternTableTypes = testing::Types<PatternTable<std::uint64_t, 3, 4, Sharing::one_thread>,
                                         PatternTable<std::uint64_t, 3, 4, Sharing::all_threads>,
                                         PatternTable<Uint128, 4, 6, Sharing::one_thread>,
                                         PatternTable<Uint128, 4, 6, Sharing::all_threads>>;
TYPED_TEST_SUITE(PatternTables, PatternTableTypes, );

TYPED_TEST(PatternTables, AYesServesLowerTargetsAndANoHigherOnes) {
  const Pattern none(0);
  for (const bool reached : {true, false}) {
    for (int stored = -63; stored <= 64; ++stored) {
      TypeParam table(TypeParam::kMinBytes);
      table.store(1, {stored}, {none, reached}, 1, 0);
      for (int asked = -63; asked <= 64; ++asked) {
        const auto found = table.find({1, {asked}, none, none});
        ASSERT_EQ(found.has_value(), reached ? asked <= stored : asked >= stored);
        ASSERT_EQ(found.value_or(PatternAnswer{none, reached}).reached, reached);
        ASSERT_FALSE(table.find({2, {asked}, none, none}));
      }
    }
  }
}

TYPED_TEST(PatternTables, TheProverMustMeetEveryCondition) {
  const Pattern all = Pattern::of_limbs(~0ULL << kReservedPatternBits, ~0ULL, ~0ULL, 0);
  for (const bool reached : {true, false}) {
    TypeParam table(TypeParam::kMinBytes);
    table.store(1, {0}, {all, reached}, 1, 0);
    const auto find = [&](const Pattern& provers, const Pattern& others) {
      return table.find({1, {0}, reached ? provers : others, reached ? others : provers});
    };
    EXPECT_EQ(find(all, Pattern(0)).value_or(PatternAnswer{}).pattern, all);
    for_each_cell(all, [&](int at) { EXPECT_FALSE(find(all ^ bit<Pattern>(at), all)) << at; });
  }
}

TEST(SharedPatterns, KeepsTheDearestEntryAndPassesItToALargerTable) {
  using Table = PatternTable<std::uint64_t, 3, 4, Sharing::all_threads>;
  const Pattern none(0);
  Table small(Table::kMinBytes);
  small.store(1, {0}, {none, true}, 1000, 0);
  for (std::uint64_t frame = 2; frame < 100; ++frame)
    small.store(frame, {0}, {none, true}, 1, frame);
  Table large(1 << 16);
  large.take_from(
      small, [] {}, std::identity());
  EXPECT_TRUE(large.find({1, {0}, none, none}));
  EXPECT_TRUE(large.find({99, {0}, none, none}));
  EXPECT_FALSE(large.find({2, {0}, none, none}));
}

/// On a flat board a frame shares its words with the stones. All entries are put in one bucket.
template <BitWord Word>
void expect_frames_to_be_kept_apart(const Rules& rules) {
  using Game = GravityKnowledge<AnyShape<Word>>;
  using Table = SharedPatterns<Game>;
  const Game game(rules);
  std::mt19937_64 random(1);
  const auto position_of = [&](Word occupied) {
    // The prover has every stone, so nothing but the frame can stand in the way.
    return game.position_of(occupied, occupied);
  };
  for (int round = 0; round < 500; ++round) {
    Word occupied = 0;
    for (int column = 0; column < rules.width; ++column) {
      const int height = static_cast<int>(random() % (rules.height + 1));
      occupied |= game.shape().cell(column, height) - game.shape().cell(column, 0);
    }
    const auto position = position_of(occupied);
    const Pattern pattern =
        position.mover_meets & Pattern::of_limbs(random(), random(), random(), random());
    Table table(Table::kMinBytes);
    table.store(game.frame_of(position), {0}, {pattern, true}, 1, 0);
    Table larger(1 << 14);
    larger.take_from(
        table, [] {}, [&](Word words) { return game.frame_in(words); });
    ASSERT_EQ(larger.find(question_of(game, position, {0})).value_or(PatternAnswer{}).pattern,
              pattern);

    for_each_cell(game.shape().cells | game.shape().lids, [&](int at) {
      const Word column =
          game.shape().columns_of(bit<Word>(at) >> (has_cell(game.shape().lids, at) ? 1 : 0));
      const Word other = (occupied & ~column) | (column & (bit<Word>(at) - 1));
      EXPECT_EQ(table.find(question_of(game, position_of(other), {0})).has_value(),
                other == occupied);
    });
  }
}

TEST(SharedPatterns, AnEntryServesOnlyItsOwnHeights) {
  expect_frames_to_be_kept_apart<std::uint64_t>(Rules::connect4());
  expect_frames_to_be_kept_apart<std::uint64_t>({.width = 8, .height = 7, .k = 4, .gravity = true});
  expect_frames_to_be_kept_apart<Uint128>({.width = 13, .height = 4, .k = 4, .gravity = true});
  expect_frames_to_be_kept_apart<Uint128>({.width = 12, .height = 9, .k = 5, .gravity = true});
  expect_frames_to_be_kept_apart<Uint128>({.width = 16, .height = 7, .k = 4, .gravity = true});
}

}  // namespace
}  // namespace inarow::test
