#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <stdexcept>

#include "core/table/buckets.hpp"
#include "core/table/entry.hpp"

namespace inarow {

/// An exact, lock-free table for keys of one word, at one word an entry.
///
/// A key of B bits is multiplied by an odd number modulo 2^B, which is a bijection. The products
/// that share a bucket form one range, and with enough buckets that range is at most 2^48 long,
/// so the low 48 bits, which the entry stores, tell them all apart. An entry is read and written as
/// one atomic word: a race can lose a result, but cannot mix two.
class CompactTable {
  using Packed = PackedBounds<6>;
  static constexpr int kTagBits = 64 - Packed::kBits;
  static constexpr int kWays = 4;

  struct alignas(8 * kWays) Bucket {
    std::array<std::atomic<std::uint64_t>, kWays> entries;
  };

 public:
  using Key = std::uint64_t;

  /// Where a key lives.
  struct Slot {
    Bucket* bucket;
    std::uint64_t tag;

    /// Differs between keys almost always.
    std::uint64_t fingerprint() const { return tag; }
  };

  static constexpr std::size_t kBytesPerEntry = 8;

  /// The smallest table that is exact for such keys.
  static constexpr std::size_t min_bytes(int key_bits) {
    return sizeof(Bucket) << std::max(0, key_bits - kTagBits);
  }

  CompactTable(std::size_t bytes, int key_bits)
      : buckets_(bytes), spare_bits_(64 - std::max(key_bits, kTagBits)) {
    if (bytes < min_bytes(key_bits)) throw std::length_error("table too small to be exact");
  }

  Slot slot_of(Key key) const {
    const std::uint64_t mixed = key * 0x9E3779B97F4A7C15;
    return {buckets_.of_hash(mixed << spare_bits_), mixed << Packed::kBits};
  }

  static void prefetch(const Slot& slot) { __builtin_prefetch(slot.bucket); }

  /// What is known of the key. Bounds that rule out no score, if nothing is.
  static Bounds find(const Slot& slot) {
    // Only an entry with this tag leaves nothing above its packed bounds.
    std::uint64_t least = ~std::uint64_t{0};
    for (const auto& entry : slot.bucket->entries) {
      least = std::min(least, entry.load(std::memory_order_relaxed) ^ slot.tag);
    }
    return Packed::unpack(least <= Packed::kMask ? least : 0);
  }

  static bool is_hit(Bounds found) { return found != Packed::unpack(0); }

  /// Adds to what is known of the key, or else replaces the entry that took the least work.
  static void store(const Slot& slot, Bounds bounds, std::uint64_t nodes) {
    const std::uint64_t packed = Packed::pack(bounds, nodes);
    auto& entries = slot.bucket->entries;
    std::uint64_t cheapest = ~std::uint64_t{0};
    for (std::uint64_t way = 0; way < kWays; ++way) {
      const std::uint64_t entry = entries[way].load(std::memory_order_relaxed);
      if ((entry ^ slot.tag) <= Packed::kMask) {
        entries[way].store(slot.tag | Packed::merge(entry, packed), std::memory_order_relaxed);
        return;
      }
      cheapest = std::min(cheapest, Packed::work_of(entry) * kWays + way);
    }
    entries[cheapest % kWays].store(slot.tag | packed, std::memory_order_relaxed);
  }

  double fill() const {
    return buckets_.fill(kWays,
                         [](const Bucket& bucket, int way) { return bucket.entries[way] != 0; });
  }
  void clear() { buckets_.clear(); }

 private:
  Buckets<Bucket> buckets_;
  int spare_bits_;
};

}  // namespace inarow
