#pragma once

#include <functional>
#include <vector>

#include "core/bits.hpp"
#include "inarow/rules.hpp"

namespace inarow {

/// A reply, and a pairing of the lines that it leaves.
struct PairedReply {
  int reply;

  /// Each is a pair. A third cell can stand in for either of the two, and is in no pair or in an
  /// earlier one that has a third cell too.
  std::vector<std::vector<int>> groups;
};

/// With shorter lines they save little, so those proofs keep to the older version.
constexpr bool proves_by_paired_replies(int k) { return k >= 5; }

/// A board on which a defender holds with the attacker to move, and how.
struct DefenceStep {
  struct Plan {
    Move answer;
    std::size_t next;  ///< An earlier step, from 1.
    int symmetry;      ///< Which of `all_symmetries_of` takes this board to that step's.
  };

  /// The cells that each side can use, its own and the empty ones.
  Uint512 attacker = 0;
  Uint512 defender = 0;
  bool uses_own_lines = false;
  std::vector<Uint512> pairs;
  std::vector<PairedReply> replies;
  std::vector<Plan> plans;
};

using DefenceSink = std::function<void(const DefenceStep&)>;

}  // namespace inarow
