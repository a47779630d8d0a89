#include "core/table/table.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "inarow/errors.hpp"
#include "tests/support/printing.hpp"

namespace inarow {
namespace {

constexpr int kKeyBits = 54;

template <class Table>
class Tables : public testing::Test {
 protected:
  static typename Table::Key key_of(std::uint64_t number) {
    typename Table::Key key{};
    if constexpr (std::is_integral_v<typename Table::Key>) {
      key = number;
    } else {
      key.back() = number;
    }
    return key;
  }

  Bounds find(std::uint64_t number) const { return Table::find(table_.slot_of(key_of(number))); }
  void store(std::uint64_t number, Bounds bounds, std::uint64_t nodes = 1) {
    Table::store(table_.slot_of(key_of(number)), bounds, nodes);
  }

  Table table_{4096, kKeyBits};
};

using TableTypes = testing::Types<CompactTable, WideTable<2>, WideTable<4>>;
TYPED_TEST_SUITE(Tables, TableTypes, );

TYPED_TEST(Tables, KeepABoundAsABoundAndJoinTwo) {
  EXPECT_FALSE(TypeParam::is_hit(this->find(0)));
  this->store(7, Bounds::at_least({-2}));
  EXPECT_EQ(this->find(7).lower, Score{-2});
  EXPECT_GE(this->find(7).upper, Score{32});
  this->store(7, Bounds::at_most({3}));
  this->store(7, Bounds::at_most({5}));
  EXPECT_EQ(this->find(7), (Bounds{{-2}, {3}}));
}

TYPED_TEST(Tables, NeverAnswerForAnotherKey) {
  std::mt19937_64 random(1);
  std::map<std::uint64_t, Bounds> stored;
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t key = random() >> (64 - kKeyBits);
    stored[key] = Bounds::exactly({round % 41 - 20});
    this->store(key, stored[key]);
    ASSERT_EQ(this->find(key), stored[key]);
    for (int flipped = 0; flipped < kKeyBits; ++flipped) {
      ASSERT_FALSE(TypeParam::is_hit(this->find(key ^ std::uint64_t{1} << flipped)));
    }
  }
  for (const auto& [key, bounds] : stored) {
    EXPECT_TRUE(this->find(key) == bounds || !TypeParam::is_hit(this->find(key)));
  }
}

TYPED_TEST(Tables, KeepCostlyResultsAndClearWholly) {
  this->store(1, Bounds::exactly({4}), 1'000'000);
  for (std::uint64_t key = 2; key < 20'000; ++key) this->store(key, Bounds::exactly({0}));
  EXPECT_EQ(this->find(1), Bounds::exactly({4}));
  EXPECT_EQ(this->table_.fill(), 1);
  this->table_.clear();
  EXPECT_EQ(this->table_.fill(), 0);
  for (std::uint64_t key = 0; key < 20'000; ++key) ASSERT_FALSE(TypeParam::is_hit(this->find(key)));
}

TEST(CompactTable, TellsApartKeysWhoseStoredBitsAreEqual) {
  for (const int key_bits : {49, 54, 60, 64}) {
    const CompactTable table(CompactTable::min_bytes(key_bits), key_bits);
    std::map<const void*, int> buckets;
    for (std::uint64_t high = 0; high < std::uint64_t{1} << (key_bits - 48); ++high) {
      ASSERT_EQ(++buckets[table.slot_of(high << 48 | 12345).bucket], 1) << key_bits;
    }
    EXPECT_THROW(CompactTable(CompactTable::min_bytes(key_bits) - 1, key_bits), std::length_error);
  }
}

TEST(CompactTable, IndexesBeyond32Bits) {
  // Only the addresses are worked out; no page is touched.
  constexpr std::size_t kBytes = std::size_t{6} << 30;
  try {
    const CompactTable table(kBytes, 49);
    std::ptrdiff_t farthest = 0;
    for (std::uint64_t key = 0; key < 1000; ++key) {
      farthest = std::max(farthest, table.slot_of(key).bucket - table.slot_of(0).bucket);
    }
    EXPECT_GT(farthest * sizeof(*table.slot_of(0).bucket), kBytes / 10 * 9);
  } catch (const LimitError& error) {
    GTEST_SKIP() << error.what();
  }
}

}  // namespace
}  // namespace inarow
