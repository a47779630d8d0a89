#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>

#include "core/pattern.hpp"
#include "core/table/buckets.hpp"
#include "core/vector/lanes.hpp"

namespace inarow {

enum class Sharing : bool { one_thread, all_threads };

/// The transposition table of partition search. An entry is a frame, a target and an answer, all
/// whole. A frame has one bucket, whose entries are tested side by side, one to a lane.
///
/// The pattern has the first of an entry's `kWords` words, and the frame has the last. A word that
/// both have holds their exclusive or. That requires: a pattern that is stored under one frame, and
/// taken out under another, has a bit that no position with the second frame meets.
///
/// Between threads, a bit of an entry locks it, for reading as for writing, and whoever finds it
/// locked goes without. `match` takes no lock and may see half of a write, so it only says where to
/// look: `read` tests the entry again under its lock.
template <class Frame, int kPatternWords, int kWords, Sharing kSharing>
class PatternTable {
  static constexpr bool kIsShared = kSharing == Sharing::all_threads;
  static constexpr int kWays = 8;
  static constexpr int kFrameWords = sizeof(Frame) / 8;
  static constexpr int kFirstOfFrame = kWords - kFrameWords;
  static_assert(kFirstOfFrame > 0 && kFirstOfFrame <= kPatternWords);

  /// The first word, the head, also has the fields below.
  using Entry = std::array<std::uint64_t, kWords>;

  static constexpr std::uint64_t kTarget = 0x7F;
  static constexpr std::uint64_t kFellShort = 0x80;
  static constexpr int kWorkShift = 8;
  static constexpr std::uint64_t kWork = std::uint64_t{31} << kWorkShift;
  static constexpr std::uint64_t kLock = 0x2000;
  static constexpr std::uint64_t kFields = kTarget | kFellShort | kWork | kLock;
  static_assert(std::bit_width(kFields) == kReservedPatternBits);

 public:
  using Question = PatternQuestion<Frame>;

  struct alignas(64) Bucket {
    std::array<std::array<std::uint64_t, kWays>, kWords> words;
  };

  static constexpr std::size_t kBytesPerEntry = sizeof(Entry);
  static constexpr std::size_t kMinBytes = sizeof(Bucket);

  explicit PatternTable(std::size_t bytes) : buckets_(bytes) {}

  HWY_INLINE Bucket& bucket_of(Frame frame) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words_of(frame))
      hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
    return *buckets_.of_hash(hash);
  }

  [[gnu::always_inline]] void prefetch(Frame frame) const {
    for (const auto& line : bucket_of(frame).words) __builtin_prefetch(&line);
  }

  /// A bit for each entry that seems to answer the question. Requires: the bucket is its frame's.
  HWY_INLINE static unsigned match(Bucket& bucket, const Question& question) {
    unsigned ways = 0;
    for (int way = 0; way < kWays; way += Lanes::kCount) {
      const auto word_of = [&](int word) INAROW_INLINE {
        std::uint64_t* const words = &bucket.words[word][way];
        return kIsShared ? Lanes::load_while_written(words) : Lanes::load(words);
      };
      ways |= lanes_less(distance<Lanes>(word_of, question), kFellShort + 1) << way;
    }
    return ways;
  }

  /// Requires: `ways` has come from `match` since this thread's last store, and is not empty.
  HWY_INLINE static std::optional<PatternAnswer> read(Bucket& bucket, unsigned ways,
                                                      const Question& question) {
    const int way = std::countr_zero(ways);
    if constexpr (kIsShared) {
      const auto entry = read_locked(bucket, way);
      if (!entry) return std::nullopt;
      const auto word_of = [&words = *entry](int word) INAROW_INLINE { return words[word]; };
      if (distance<std::uint64_t>(word_of, question) > kFellShort) return std::nullopt;
      return answer_in(*entry, question.frame);
    } else {
      Entry entry;
      for (int word = 0; word < kWords; ++word) entry[word] = bucket.words[word][way];
      return answer_in(entry, question.frame);
    }
  }

  std::optional<PatternAnswer> find(const Question& question) const {
    Bucket& bucket = bucket_of(question.frame);
    const unsigned ways = match(bucket, question);
    return ways != 0 ? read(bucket, ways, question) : std::nullopt;
  }

  /// One thread's table replaces any entry, and a shared one an entry that took little work. `turn`
  /// spreads the choice, and is any count that moves on between stores.
  HWY_INLINE void store(Frame frame, Score target, const PatternAnswer& answer, std::uint64_t nodes,
                        std::uint64_t turn) {
    Entry entry{};
    for (int word = 0; word < kPatternWords; ++word) entry[word] = answer.pattern.limbs[word];
    toggle(frame, entry);
    entry[0] |= (answer.reached ? 0 : kFellShort) | code_of(target);
    Bucket& bucket = bucket_of(frame);
    if constexpr (kIsShared) {
      entry[0] |= std::min<std::uint64_t>(std::bit_width(nodes) << kWorkShift, kWork);
      write_locked(bucket, way_of_least_work(bucket, turn), entry);
    } else {
      for (int word = 0; word < kWords; ++word) bucket.words[word][turn % kWays] = entry[word];
    }
  }

  /// Adds what another table holds. Searches may be running in both. `poll` may throw to break it
  /// off. `frame_in` finds a frame in the words that it may share with a pattern.
  void take_from(const PatternTable& other, const auto& poll, const auto& frame_in) {
    for (Bucket& bucket : other.buckets_) {
      poll();
      for (int way = 0; way < kWays; ++way) {
        const auto entry = work_of(bucket, way) != 0 ? read_locked(bucket, way) : std::nullopt;
        if (!entry) continue;
        Bucket& own = bucket_of(frame_in(last_words_of(*entry)));
        write_locked(own, way_of_least_work(own, way), *entry);
      }
    }
  }

  std::size_t capacity() const { return buckets_.size() * kWays; }

  double fill() const {
    return buckets_.fill(kWays, [](Bucket& bucket, int way) { return work_of(bucket, way) != 0; });
  }
  void clear() { buckets_.clear(); }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  HWY_INLINE static auto words_of(Frame frame) {
    return std::bit_cast<std::array<std::uint64_t, kFrameWords>>(frame);
  }

  /// Every open position of every board scores from -63 to 63.
  static constexpr std::uint64_t code_of(Score target) {
    assert(target.value >= -63 && target.value <= 64);
    return target.value + 63;
  }

  /// Puts a frame in, or takes it out.
  HWY_INLINE static void toggle(Frame frame, Entry& entry) {
    for (int word = 0; word < kFrameWords; ++word)
      entry[kFirstOfFrame + word] ^= words_of(frame)[word];
  }

  HWY_INLINE static PatternAnswer answer_in(Entry entry, Frame frame) {
    static_assert(kPatternWords == 3 || kPatternWords == 4);
    toggle(frame, entry);
    return {Pattern::of_limbs(entry[0] & ~kFields, entry[1], entry[2],
                              kPatternWords == 4 ? entry[3] : 0),
            (entry[0] & kFellShort) == 0};
  }

  static Frame last_words_of(const Entry& entry) {
    std::array<std::uint64_t, kFrameWords> words{};
    std::copy(entry.begin() + kFirstOfFrame, entry.end(), words.begin());
    return std::bit_cast<Frame>(words);
  }

  /// At most kFellShort only for an entry that answers the question. It is how far the head's low
  /// byte lies above the question's target: a yes holds for any lower target, and a no for any
  /// higher one. Another frame, or a condition that the prover does not meet, sets higher bits.
  template <class Words>
  HWY_INLINE static Words distance(const auto& word_of, const Question& question) {
    const Words fell_short = word_of(0) & kFellShort;
    const auto unmet = [&](int word) INAROW_INLINE {
      Words bits = word_of(word);
      if (word >= kFirstOfFrame) bits = bits ^ words_of(question.frame)[word - kFirstOfFrame];
      if (word >= kPatternWords) return bits;
      const Words waiters =
          Words(question.waiter_meets.limbs[word]) | Words(question.last_move_meets.limbs[word]);
      return bits & ~if_any(fell_short, waiters, Words(question.mover_meets.limbs[word]));
    };
    Words misfit = 0;
#pragma GCC unroll 6
    for (int word = 1; word < kWords; ++word) misfit = misfit | unmet(word);
    return if_any(misfit, Words(~std::uint64_t{0}),
                  (unmet(0) & ~(kWork | kLock)) - code_of(question.target));
  }

  HWY_INLINE static std::uint64_t work_of(Bucket& bucket, int way) {
    return std::atomic_ref(bucket.words[0][way]).load(kRelaxed) & kWork;
  }

  /// Of one half of the bucket. Were it of the whole, old entries that took much work would leave
  /// new ones a single way.
  HWY_INLINE static int way_of_least_work(Bucket& bucket, std::uint64_t turn) {
    const auto way_at = [turn](std::uint64_t place) {
      return static_cast<int>((place ^ turn) % kWays);
    };
    std::uint64_t least = ~std::uint64_t{0};
    for (int place = 0; place < kWays / 2; ++place)
      least = std::min(least, work_of(bucket, way_at(place)) | place);
    return way_at(least);
  }

  /// The head, which must be stored again to unlock the entry.
  HWY_INLINE static std::optional<std::uint64_t> lock(Bucket& bucket, int way) {
    const std::atomic_ref head(bucket.words[0][way]);
    std::uint64_t unlocked = head.load(kRelaxed) & ~kLock;
    if (!head.compare_exchange_strong(unlocked, unlocked | kLock, std::memory_order_acquire))
      return std::nullopt;
    return unlocked;
  }

  HWY_INLINE static std::optional<Entry> read_locked(Bucket& bucket, int way) {
    const auto head = lock(bucket, way);
    if (!head) return std::nullopt;
    Entry entry{*head};
    for (int word = 1; word < kWords; ++word)
      entry[word] = std::atomic_ref(bucket.words[word][way]).load(kRelaxed);
    std::atomic_ref(bucket.words[0][way]).store(*head, std::memory_order_release);
    return entry;
  }

  HWY_INLINE static void write_locked(Bucket& bucket, int way, const Entry& entry) {
    if (!lock(bucket, way)) return;
    for (int word = 1; word < kWords; ++word)
      std::atomic_ref(bucket.words[word][way]).store(entry[word], kRelaxed);
    std::atomic_ref(bucket.words[0][way]).store(entry[0], std::memory_order_release);
  }

  Buckets<Bucket> buckets_;
};

}  // namespace inarow
