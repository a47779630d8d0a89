#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "engine/backends/placement/strategy_source.hpp"
#include "verify/checker/attack.hpp"

namespace inarow {

/// Writes the attacks of a proof, each once, and chooses those that a lemma names.
class AttackWriter {
 public:
  /// Requires: the source `plans_attacks`.
  AttackWriter(const proof::Rules& rules, StrategySource& source, Job& job,
               std::function<void(const std::string&)> write)
      : rules_(rules), source_(source), job_(job), write_(std::move(write)) {}

  struct Coverage {
    std::string words;        ///< For the lemma.
    std::vector<Move> unmet;  ///< The moves that need an answer of their own.
  };

  /// For a board on which the attacker's opponent is to move.
  Coverage cover(const Board& board);

 private:
  int number_of(const AttackPlan& plan);
  std::optional<int> find_attack(const Board& board, bool after_pass, proof::Replay& replay,
                                 std::vector<int>& served);

  const proof::Rules& rules_;
  StrategySource& source_;
  Job& job_;
  std::function<void(const std::string&)> write_;
  proof::Attacks attacks_;
  std::unordered_map<std::string, int> numbers_;  // by their text

  /// Boards that differ only in the defender's stones mostly fall to the same attacks. These are by
  /// the attacker's stones, and then by the defender's move or -1 for a pass.
  std::unordered_map<std::string, std::unordered_map<int, std::vector<int>>> served_;
};

}  // namespace inarow
