#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <stdexcept>

#include "core/table/buckets.hpp"
#include "core/table/entry.hpp"

namespace inarow {

/// An exact table for keys of several words, which it stores whole.
///
/// No machine word holds an entry, so each bucket has a sequence number that is odd during a write.
/// A reader that sees it odd or changed reports a miss, and a writer that finds it taken gives up.
/// Nobody ever waits.
template <std::size_t kWords>
class WideTable {
  // Only the boards with the longest keys have scores beyond ±128.
  using Packed = PackedBounds<kWords <= 8 ? 8 : 9>;
  using Atomic = std::atomic<std::uint64_t>;
  static constexpr int kWays = 64 / Packed::kBits;

  struct alignas(64) Bucket {
    Atomic sequence;
    Atomic packed;  // of all ways
    std::array<std::array<Atomic, kWords>, kWays> keys;
  };

 public:
  using Key = std::array<std::uint64_t, kWords>;

  struct Slot {
    Bucket* bucket;
    Key key;

    /// Differs between keys almost always.
    std::uint64_t fingerprint() const { return hash(key); }
  };

  static constexpr std::size_t kBytesPerEntry = sizeof(Bucket) / kWays;
  static constexpr std::size_t min_bytes(int /*key_bits*/) { return sizeof(Bucket); }

  WideTable(std::size_t bytes, int key_bits) : buckets_(bytes) {
    if (bytes < min_bytes(key_bits)) throw std::length_error("table too small for one bucket");
  }

  Slot slot_of(const Key& key) const { return {buckets_.of_hash(hash(key)), key}; }

  static void prefetch(const Slot& slot) { __builtin_prefetch(slot.bucket); }

  /// What is known of the key. Bounds that rule out no score, if nothing is.
  static Bounds find(const Slot& slot) {
    // Acquiring loads keep the second reading of the sequence after the others.
    const Bucket& bucket = *slot.bucket;
    const std::uint64_t sequence = bucket.sequence.load(std::memory_order_acquire);
    const std::uint64_t packed = bucket.packed.load(std::memory_order_acquire);
    std::uint64_t found = 0;
    for (int way = kWays - 1; way >= 0; --way) {
      found = holds(bucket, way, slot.key) ? packed >> way * Packed::kBits : found;
    }
    const bool is_whole = (sequence & ~std::uint64_t{1}) == bucket.sequence.load();
    return Packed::unpack(is_whole ? found : 0);
  }

  static bool is_hit(Bounds found) { return found != Packed::unpack(0); }

  /// Adds to what is known of the key, or else replaces the entry that took the least work.
  static void store(const Slot& slot, Bounds bounds, std::uint64_t nodes) {
    Bucket& bucket = *slot.bucket;
    const std::uint64_t sequence = bucket.sequence.fetch_or(1, std::memory_order_acquire);
    if (sequence % 2 != 0) return;

    const std::uint64_t packed = bucket.packed.load(std::memory_order_relaxed);
    const auto of_way = [&](int way) { return packed >> way * Packed::kBits; };
    std::uint64_t entry = Packed::pack(bounds, nodes);
    int chosen = 0;
    for (int way = 0; way < kWays; ++way) {
      if (holds(bucket, way, slot.key)) {
        entry = Packed::merge(entry, of_way(way));
        chosen = way;
        break;
      }
      if (Packed::work_of(of_way(way)) < Packed::work_of(of_way(chosen))) chosen = way;
    }
    for (std::size_t word = 0; word < kWords; ++word) {
      bucket.keys[chosen][word].store(slot.key[word], std::memory_order_release);
    }
    const int shift = chosen * Packed::kBits;
    bucket.packed.store((packed & ~(Packed::kMask << shift)) | entry << shift,
                        std::memory_order_release);
    bucket.sequence.store(sequence + 2, std::memory_order_release);
  }

  double fill() const {
    return buckets_.fill(kWays, [](const Bucket& bucket, int way) {
      return (bucket.packed >> way * Packed::kBits & Packed::kMask) != 0;
    });
  }
  void clear() { buckets_.clear(); }

 private:
  static std::uint64_t hash(const Key& key) {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : key) mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15;
    return mixed;
  }

  static bool holds(const Bucket& bucket, int way, const Key& key) {
    std::uint64_t difference = 0;
    for (std::size_t word = 0; word < kWords; ++word) {
      difference |= bucket.keys[way][word].load(std::memory_order_acquire) ^ key[word];
    }
    return difference == 0;
  }

  Buckets<Bucket> buckets_;
};

}  // namespace inarow
