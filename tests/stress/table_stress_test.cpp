// Many threads on a few buckets. This is the program that runs under ThreadSanitizer.

#include <gtest/gtest.h>

#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "core/table/pattern_table.hpp"
#include "core/table/proof_table.hpp"
#include "core/table/table.hpp"

namespace inarow {
namespace {

template <class Table>
class ContendedTable : public testing::Test {};

using TableTypes = testing::Types<CompactTable, WideTable<2>, WideTable<4>>;
TYPED_TEST_SUITE(ContendedTable, TableTypes, );

/// Keys share words, so an entry torn between two writes would pass for a third key.
template <class Key>
Key contended_key(std::uint64_t number) {
  if constexpr (std::is_integral_v<Key>) {
    return number;
  } else {
    Key key{};
    key.front() = number / 8;
    key.back() = number % 8;
    return key;
  }
}

TYPED_TEST(ContendedTable, NeverGivesAFalseBound) {
  constexpr int kKeys = 61;
  const TypeParam table(256, 16);
  std::atomic<int> hits = 0;
  std::atomic<int> lies = 0;
  const auto hammer = [&](int seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 200'000; ++round) {
      const int number = static_cast<int>(random() % kKeys);
      const Score truth{number - kKeys / 2};
      const auto slot = table.slot_of(contended_key<typename TypeParam::Key>(number));
      const Bounds found = TypeParam::find(slot);
      if (TypeParam::is_hit(found)) hits.fetch_add(1, std::memory_order_relaxed);
      if (found.lower > truth || found.upper < truth) ++lies;
      TypeParam::store(slot, round % 2 == 0 ? Bounds::at_least(truth) : Bounds::at_most(truth),
                       random() % 8);
    }
  };
  std::vector<std::thread> threads(8);
  for (int seed = 0; seed < 8; ++seed) threads[seed] = std::thread(hammer, seed);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(lies, 0);
  EXPECT_GT(hits, 0);
}

TEST(SharedProofTable, NeverGivesAnotherKeysRecord) {
  using Table = ProofTable<2, Uint128>;
  Table table(256);
  std::atomic<int> hits = 0;
  std::atomic<int> lies = 0;
  const auto hammer = [&](int seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 100'000; ++round) {
      const std::uint32_t number = random() % 27;
      const Table::Key key{{number % 3, number / 3 % 3}, number / 9};
      const Uint128 payload = Uint128{number} << 64 | number;
      if (const auto found = table.find(key)) {
        hits.fetch_add(1, std::memory_order_relaxed);
        if (found->payload != payload || found->numbers.proof != number + 1) ++lies;
      }
      table.store(key, {{number + 1, 1}, payload}, random() % 8);
    }
  };
  std::vector<std::thread> threads(8);
  for (int seed = 0; seed < 8; ++seed) threads[seed] = std::thread(hammer, seed);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(lies, 0);
  EXPECT_GT(hits, 0);
}

/// Entries share words, so one torn between two writes would pass for a third.
TEST(SharedPatternTable, NeverGivesAnAnswerThatWasNotStored) {
  using Table = PatternTable<Uint128, 4, 6, Sharing::all_threads>;
  Table table(Table::kMinBytes);
  std::atomic<int> hits = 0;
  std::atomic<int> lies = 0;
  const Pattern everything = ~Pattern((1 << kReservedPatternBits) - 1);
  const auto hammer = [&](int seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 100'000; ++round) {
      const std::uint64_t number = random() % 16;
      const Uint128 frame = Uint128{1 + number / 4} << 64 | number % 4;
      const PatternAnswer truth{
          Pattern::of_limbs(number << kReservedPatternBits, number, number, number),
          number % 2 == 0};
      if (const auto found = table.find({frame, Score{0}, everything, everything})) {
        hits.fetch_add(1, std::memory_order_relaxed);
        if (found->pattern != truth.pattern || found->reached != truth.reached) ++lies;
      }
      table.store(frame, Score{0}, truth, 1 + random() % 8, random());
    }
  };
  std::vector<std::thread> threads(8);
  for (int seed = 0; seed < 8; ++seed) threads[seed] = std::thread(hammer, seed);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(lies, 0);
  EXPECT_GT(hits, 0);
}

}  // namespace
}  // namespace inarow
