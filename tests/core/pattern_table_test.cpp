#include "core/table/pattern_table.hpp"

#include <gtest/gtest.h>

namespace inarow::test {
namespace {

template <class Table>
class PatternTables : public testing::Test {};

using PatternTableTypes = testing::Types<PatternTable<std::uint64_t, 3, Sharing::one_thread>,
                                         PatternTable<std::uint64_t, 3, Sharing::all_threads>,
                                         PatternTable<Uint128, 4, Sharing::one_thread>,
                                         PatternTable<Uint128, 4, Sharing::all_threads>>;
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
  using Table = PatternTable<std::uint64_t, 3, Sharing::all_threads>;
  const Pattern none(0);
  Table small(Table::kMinBytes);
  small.store(1, {0}, {none, true}, 1000, 0);
  for (std::uint64_t frame = 2; frame < 100; ++frame)
    small.store(frame, {0}, {none, true}, 1, frame);
  Table large(1 << 16);
  large.take_from(small, [] {});
  EXPECT_TRUE(large.find({1, {0}, none, none}));
  EXPECT_TRUE(large.find({99, {0}, none, none}));
  EXPECT_FALSE(large.find({2, {0}, none, none}));
}

}  // namespace
}  // namespace inarow::test
