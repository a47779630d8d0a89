#pragma once

#include <algorithm>

#include "core/bits.hpp"
#include "core/table/pages.hpp"

namespace inarow {

/// The memory of a table that threads share. All zeros is an empty bucket.
template <class Bucket>
class Buckets {
 public:
  explicit Buckets(std::size_t bytes) : size_(std::max<std::size_t>(1, bytes / sizeof(Bucket))) {}

  Bucket* begin() const { return static_cast<Bucket*>(pages_.data()); }
  Bucket* end() const { return begin() + size_; }
  std::size_t size() const { return size_; }

  /// Each bucket has one range of hashes.
  Bucket* of_hash(std::uint64_t hash) const {
    if constexpr (sizeof(size_) == 8) return begin() + high_half(Uint128{hash} * size_);
    // The same number. WebAssembly would call a function for the wide product.
    return begin() + (((hash >> 32) * size_ + ((hash & 0xFFFFFFFF) * size_ >> 32)) >> 32);
  }

  /// The share of entries in use, from a sample.
  double fill(int ways, const auto& is_used) const {
    const int sample = static_cast<int>(std::min<std::size_t>(size_, 512)) * ways;
    int used = 0;
    for (int at = 0; at < sample; ++at) used += is_used(begin()[at / ways], at % ways) ? 1 : 0;
    return used / static_cast<double>(sample);
  }

  /// Requires: no search is running.
  void clear() { pages_.zero(); }

 private:
  std::size_t size_;
  Pages pages_{size_ * sizeof(Bucket)};
};

}  // namespace inarow
