#include "core/table/local_table.hpp"

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <random>

namespace inarow {
namespace {

class LocalTableTest : public testing::Test {
 protected:
  using Key = std::array<std::uint64_t, 2>;
  using Keys = std::array<Lanes::Array<1>, 2>;

  static Keys in_every_lane(const Key& key) {
    Keys keys{};
    keys[0].store(0, key[0]);
    keys[1].store(0, key[1]);
    return keys;
  }

  std::optional<bool> find(const Key& key, int target) const {
    const auto answers = table_.find(in_every_lane(key), 0, {target});
    if (empty_lanes(answers.reach) == 0) return true;
    if (empty_lanes(answers.fall_short) == 0) return false;
    return std::nullopt;
  }

  void store(const Key& key, int target, bool reached) {
    Lanes::Array<1> places{};
    places.store(0, table_.find(in_every_lane(key), 0, {target}).places);
    table_.store(places[0], in_every_lane(key), 0, {target}, reached);
  }

  LocalTable<2> table_{LocalTable<2>::kMinBytes};
};

TEST_F(LocalTableTest, AnswersOnlyWhatTheStoredBoundImplies) {
  for (const bool reached : {false, true}) {
    for (int stored = -63; stored <= 64; ++stored) {
      store({5, 6}, stored, reached);
      for (int asked = -63; asked <= 64; ++asked) {
        const bool follows = reached ? asked <= stored : asked >= stored;
        ASSERT_EQ(find({5, 6}, asked), follows ? std::optional(reached) : std::nullopt);
      }
    }
  }
}

TEST_F(LocalTableTest, NeverAnswersForAnotherKey) {
  EXPECT_EQ(find({0, 0}, -62), std::nullopt);
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const Key key{random(), random()};
    store(key, 0, true);
    for (int flipped = 0; flipped < 128; ++flipped) {
      Key other = key;
      other[flipped / 64] ^= std::uint64_t{1} << flipped % 64;
      ASSERT_EQ(find(other, 0), std::nullopt);
    }
  }
}

}  // namespace
}  // namespace inarow
