#pragma once

#include <algorithm>
#include <cstdint>

#include "core/packed_board.hpp"

namespace inarow {

/// What has been proved about an unfinished position, and the nodes that it took.
struct Fact {
  /// A search reports no cheaper result, since finding one again costs less than keeping it.
  static constexpr std::uint64_t kLeastNodes = 1 << 11;

  PackedBoard board;
  Bounds bounds;
  std::uint64_t nodes = 0;

  /// What a result must have cost to be kept, after so much work in all. It grows with the work, so
  /// the number of results grows only with its logarithm, and each is a tiny share of the whole.
  static constexpr std::uint64_t least_nodes_after(std::uint64_t total) {
    return std::max(kLeastNodes, total >> 14);
  }
};

}  // namespace inarow
