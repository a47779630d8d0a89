#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "core/table/buckets.hpp"

namespace inarow {

/// The proof and disproof numbers: estimates of the work that it takes to show that the side to
/// move succeeds, and that it fails. A zero says that this has been shown, and the other number is
/// then kInfinite.
struct ProofNumbers {
  static constexpr std::uint32_t kInfinite = (1 << 24) - 1;

  std::uint32_t proof;
  std::uint32_t disproof;

  static constexpr ProofNumbers shown(bool succeeds) {
    return succeeds ? ProofNumbers{0, kInfinite} : ProofNumbers{kInfinite, 0};
  }
  constexpr bool is_settled() const { return proof == 0 || disproof == 0; }
};

/// A position, and a small number that tells what is asked of it.
template <std::size_t kWords>
struct ProofKey {
  static constexpr int kGoalBits = 10;

  std::array<std::uint64_t, kWords> words;
  std::uint32_t goal;

  friend bool operator==(const ProofKey&, const ProofKey&) = default;
};

/// An exact table of proof numbers, with a set of cells beside them whose meaning is the game's.
///
/// Keys are stored whole. A bit of an entry locks it, for reading as for writing, and whoever finds
/// it locked goes without.
///
/// Most lookups miss. So each entry has a *tag*, a byte of its hash, in an array that is small
/// enough to stay in the cache. A tag only says where to look: a stale one loses a hit, and nothing
/// more.
template <std::size_t kWords, BitWord Payload>
class ProofTable {
  static constexpr int kWays = 4;
  static constexpr int kPayloadWords = sizeof(Payload) / 8;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  // The fields of a head, from the lowest: the numbers, the goal, the work and the lock.
  static constexpr int kNumberBits = 24;
  static constexpr int kGoalShift = 2 * kNumberBits;
  static constexpr int kWorkShift = kGoalShift + ProofKey<kWords>::kGoalBits;
  static constexpr std::uint64_t kLock = std::uint64_t{1} << 63;
  static constexpr std::uint64_t kMostWork = 31;

  struct Entry {
    std::atomic<std::uint64_t> head;  // 0 if it is empty
    std::array<std::atomic<std::uint64_t>, kWords> key;
    std::array<std::atomic<std::uint64_t>, kPayloadWords> payload;
  };
  using Bucket = std::array<Entry, kWays>;
  using Tags = std::array<std::atomic<std::uint8_t>, kWays>;  // 0 beside an empty entry

 public:
  using Key = ProofKey<kWords>;

  struct Record {
    ProofNumbers numbers;
    Payload payload;
  };

  static constexpr std::size_t kBytesPerEntry = sizeof(Entry) + 1;

  explicit ProofTable(std::size_t bytes)
      : buckets_(bytes / kBytesPerEntry * sizeof(Entry)), tags_(buckets_.size() * sizeof(Tags)) {}

  static std::uint64_t hash(const Key& key) {
    std::uint64_t mixed = key.goal;
    for (const std::uint64_t word : key.words) {
      mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15;
    }
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15;
  }

  /// For the standard containers.
  struct Hash {
    std::size_t operator()(const Key& key) const { return hash(key); }
  };

  [[gnu::always_inline]] void prefetch(const Key& key) const {
    __builtin_prefetch(tags_.of_hash(hash(key)));
  }

  /// For a key that is going to be stored.
  [[gnu::always_inline]] void prefetch_entries(const Key& key) const {
    const Bucket& bucket = *buckets_.of_hash(hash(key));
    constexpr int kWaysInALine = std::max<int>(1, 64 / sizeof(Entry));
    for (int way = 0; way < kWays; way += kWaysInALine) __builtin_prefetch(&bucket[way]);
  }

  std::optional<Record> find(const Key& key) const {
    const std::uint64_t hashed = hash(key);
    const Tags& tags = *tags_.of_hash(hashed);
    for (int way = 0; way < kWays; ++way) {
      if (tags[way].load(kRelaxed) != tag_of(hashed)) continue;
      Entry& entry = (*buckets_.of_hash(hashed))[way];
      if (!holds(entry, entry.head.load(kRelaxed), key)) continue;
      const auto head = lock(entry);
      if (!head) break;
      std::optional<Record> record;
      if (holds(entry, *head, key)) {
        std::array<std::uint64_t, kPayloadWords> payload{};
        for (int word = 0; word < kPayloadWords; ++word)
          payload[word] = entry.payload[word].load(kRelaxed);
        record = {numbers_in(*head), std::bit_cast<Payload>(payload)};
      }
      entry.head.store(*head, std::memory_order_release);
      return record;
    }
    return std::nullopt;
  }

  /// Replaces the key's entry unless that is settled, or else the one that took the least work.
  /// Returns about how many nodes the position has taken in all.
  std::uint64_t store(const Key& key, const Record& record, std::uint64_t nodes) {
    const std::uint64_t hashed = hash(key);
    Bucket& bucket = *buckets_.of_hash(hashed);
    Entry* chosen = nullptr;
    std::uint64_t least = kMostWork + 1;
    for (Entry& entry : bucket) {
      const std::uint64_t head = entry.head.load(kRelaxed);
      if (holds(entry, head, key)) {
        chosen = &entry;
        break;
      }
      if (work_in(head) >= least) continue;
      least = work_in(head);
      chosen = &entry;
    }
    auto head = lock(*chosen);
    if (!head) return nodes;
    const bool is_same = holds(*chosen, *head, key);
    if (!is_same || !numbers_in(*head).is_settled()) {
      if (is_same) nodes += std::uint64_t{1} << work_in(*head) >> 1;
      const auto work = std::clamp<std::uint64_t>(std::bit_width(nodes), 1, kMostWork);
      head = work << kWorkShift | std::uint64_t{key.goal} << kGoalShift |
             std::uint64_t{record.numbers.disproof} << kNumberBits | record.numbers.proof;
      const auto payload = std::bit_cast<std::array<std::uint64_t, kPayloadWords>>(record.payload);
      for (std::size_t word = 0; word < kWords; ++word)
        chosen->key[word].store(key.words[word], kRelaxed);
      for (int word = 0; word < kPayloadWords; ++word)
        chosen->payload[word].store(payload[word], kRelaxed);
      (*tags_.of_hash(hashed))[chosen - bucket.data()].store(tag_of(hashed), kRelaxed);
    }
    chosen->head.store(*head, std::memory_order_release);
    return nodes;
  }

  /// Adds what another table holds. Searches may be running in both.
  /// That touches every page here, which can take seconds, so `poll` may throw to break it off.
  void take_from(const ProofTable& other, const auto& poll) {
    for (const Bucket& bucket : other.buckets_) {
      poll();
      for (const Entry& entry : bucket) {
        const std::uint64_t head = entry.head.load(kRelaxed);
        if (work_in(head) == 0) continue;
        Key key{{}, static_cast<std::uint32_t>(head >> kGoalShift) % (1 << Key::kGoalBits)};
        for (std::size_t word = 0; word < kWords; ++word)
          key.words[word] = entry.key[word].load(kRelaxed);
        if (const auto record = other.find(key))
          store(key, *record, std::uint64_t{1} << work_in(head) >> 1);
      }
    }
  }

  std::size_t capacity() const { return buckets_.size() * kWays; }

  double fill() const {
    return buckets_.fill(kWays,
                         [](const Bucket& bucket, int way) { return bucket[way].head != 0; });
  }
  void clear() {
    buckets_.clear();
    tags_.clear();
  }

 private:
  /// From bits that play no part in choosing the bucket.
  static std::uint8_t tag_of(std::uint64_t hash) {
    return std::max<std::uint8_t>(1, static_cast<std::uint8_t>(hash >> 24));
  }

  static std::uint64_t work_in(std::uint64_t head) { return head >> kWorkShift & kMostWork; }

  static ProofNumbers numbers_in(std::uint64_t head) {
    return {static_cast<std::uint32_t>(head & ProofNumbers::kInfinite),
            static_cast<std::uint32_t>(head >> kNumberBits & ProofNumbers::kInfinite)};
  }

  static bool holds(const Entry& entry, std::uint64_t head, const Key& key) {
    std::uint64_t difference = (head >> kGoalShift ^ key.goal) % (1 << Key::kGoalBits);
    for (std::size_t word = 0; word < kWords; ++word) {
      difference |= entry.key[word].load(kRelaxed) ^ key.words[word];
    }
    return difference == 0 && work_in(head) != 0;
  }

  /// The head, which must be stored again to unlock the entry.
  static std::optional<std::uint64_t> lock(Entry& entry) {
    std::uint64_t head = entry.head.load(kRelaxed) & ~kLock;
    if (!entry.head.compare_exchange_strong(head, head | kLock, std::memory_order_acquire)) {
      return std::nullopt;
    }
    return head;
  }

  Buckets<Bucket> buckets_;
  Buckets<Tags> tags_;
};

}  // namespace inarow
