#pragma once

#include <cstdint>
#include <string_view>

#include "core/wide_uint.hpp"

namespace inarow {

/// The answer to an `AttackPosition`: this family's kind of FamilyFact. It holds for many boards,
/// or for none that can arise in play. Bit n is cell n.
struct AttackResult {
  static constexpr std::string_view kName = "attack";
  static constexpr std::uint8_t kAnyNumber = 255;

  /// No cheaper one is kept. A node here takes as long as dozens of another search's.
  static constexpr std::uint64_t kLeastNodes = 1 << 7;

  Uint512 attacker;
  Uint512 defender;
  Uint512 zone;
  int cells;  ///< Of the board.
  std::uint8_t moves_left;
  bool attacker_moves;
  bool defender_has_lines;
  bool attacker_wins;
};

}  // namespace inarow
