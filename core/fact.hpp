#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/packed_board.hpp"

namespace inarow {

/// The answer to an `AttackPosition`, the question that a search of free placement asks. It holds
/// for many boards, or for none that can arise in play. Bit n is cell n.
struct AttackResult {
  static constexpr std::uint8_t kAnyNumber = 255;

  Uint256 attacker;
  Uint256 defender;
  Uint256 zone;
  std::uint8_t moves_left;
  bool attacker_moves;
  bool defender_has_lines;
  bool attacker_wins;
};

/// What has been proved about an unfinished position, and the nodes that it took.
struct Fact {
  /// A search reports no cheaper result, since finding one again costs less than keeping it.
  static constexpr std::uint64_t kLeastNodes = 1 << 11;

  /// A node of free placement takes as long as dozens of others.
  static constexpr std::uint64_t kLeastAttackNodes = 1 << 7;

  PackedBoard board{};
  Bounds bounds{};
  std::uint64_t nodes = 0;
  std::optional<AttackResult> attack{};  ///< In place of a board, whose bounds then say nothing.

  /// After so much work in all. The price grows with the work, so the number of results grows only
  /// with its logarithm, and each is a tiny share of the whole.
  bool is_worth_keeping(std::uint64_t total) const {
    return nodes >= std::max(attack ? kLeastAttackNodes : kLeastNodes, total >> 14);
  }
};

}  // namespace inarow
