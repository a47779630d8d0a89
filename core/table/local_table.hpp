#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>

#include "core/table/pages.hpp"
#include "core/vector/lanes.hpp"
#include "inarow/score.hpp"

namespace inarow {

/// One thread's exact transposition table of recent answers, small enough to stay in its cache. A
/// key has one place, a new answer always takes it, and a whole vector of keys is looked up at a
/// time.
///
/// An entry is the key with the answer in place of its lowest byte. That byte is added, without
/// carries, to a hash of the rest to give the place, so the place and the rest tell the whole key.
template <int kWords>
class LocalTable {
 public:
  static constexpr std::size_t kMinBytes = 256 * 8 * kWords;

  /// All ones in the lanes whose positions are known to reach a target, and known not to.
  struct Answers {
    Lanes places;
    Lanes reach;
    Lanes fall_short;
  };

  explicit LocalTable(std::size_t bytes)
      : pages_(bytes),
        words_(static_cast<std::uint64_t*>(pages_.data())),
        hash_shift_(64 - std::countr_zero(bytes / 8 / kWords)) {
    assert(std::has_single_bit(bytes) && bytes >= kMinBytes);
  }

  HWY_INLINE Answers find(const auto& keys, int at, Score target) const {
    const Lanes first = keys[0].load(at);
    const Lanes tag = first & ~kByte;
    Lanes folded = tag;
    for (int word = 1; word < kWords; ++word)
      folded = (folded << 23 | folded >> 41) + keys[word].load(at);
    const Lanes hash = folded * kMixer;
    const Lanes places = (hash >> hash_shift_ ^ (first & kByte))
                         << std::countr_zero(unsigned{kWords});

    // This is a byte only where the entry is the key's.
    Lanes answer = Lanes::gather(words_, places) ^ tag;
    for (int word = 1; word < kWords; ++word) {
      answer = if_any(Lanes::gather(words_ + word, places) ^ keys[word].load(at), ~kByte, answer);
    }
    const std::uint64_t asked = code_of(target);
    return {places, less(answer - asked, kFellShort - asked), less(answer - kFellShort, asked + 1)};
  }

  HWY_INLINE void store(std::uint64_t place, const auto& keys, int index, Score target,
                        bool reached) {
    words_[place] = (keys[0][index] & ~kByte) | code_of(target) | (reached ? 0 : kFellShort);
    for (int word = 1; word < kWords; ++word) words_[place + word] = keys[word][index];
  }

  void clear() { pages_.zero(); }

 private:
  static constexpr std::uint64_t kByte = 0xFF;
  static constexpr std::uint64_t kFellShort = 0x80;
  static constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;

  /// Every open position of every board scores from -63 to 63. So an empty entry, which says that
  /// -63 is reached, is true of any key.
  static constexpr std::uint64_t code_of(Score target) {
    assert(target.value >= -63 && target.value <= 64);
    return target.value + 63;
  }

  Pages pages_;
  std::uint64_t* words_;
  int hash_shift_;
};

}  // namespace inarow
