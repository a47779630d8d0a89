#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "core/search/job.hpp"

namespace inarow {

/// What the threads of one proof-number search share beside the table: how many of them are in each
/// position. It is only advice, so positions may share a count.
class VirtualLosses {
 public:
  explicit VirtualLosses(int threads) : threads_(threads) {}

  Scope scope;

  void enter(std::uint64_t hash) { counts_[hash >> kShift].fetch_add(1, kOrder); }
  void leave(std::uint64_t hash) { counts_[hash >> kShift].fetch_sub(1, kOrder); }

  /// A child's cost to one more thread. Where every move must be searched, threads take one each.
  /// Where one move will do, any other is speculation, so they stay together until it is crowded.
  std::uint64_t with_losses(std::uint64_t cost, std::uint64_t hash, bool needs_every_move) const {
    const std::uint64_t losses = cost * counts_[hash >> kShift].load(kOrder);
    return cost + (needs_every_move ? losses * 24 : losses / 4);
  }

  /// The ε of the 1 + ε trick. Many threads overshoot a limit anyway before they all hear of it.
  std::uint32_t margin(std::uint32_t alone) const {
    return std::max<std::uint32_t>(1, alone * 2 / (1 + std::bit_width(threads_ - 1U)));
  }

 private:
  static constexpr int kShift = 50;
  static constexpr auto kOrder = std::memory_order_relaxed;

  int threads_;
  std::array<std::atomic<std::uint16_t>, 1 << (64 - kShift)> counts_{};
};

}  // namespace inarow
