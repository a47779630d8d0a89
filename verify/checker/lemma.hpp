#pragma once

// What the lines of a strategy say, once their words have been read.

#include <deque>

#include "rules.hpp"

namespace proof {

/// The attacks that the player has ready for the opponent's next move, by their numbers from 1.
struct Replies {
  std::vector<int> to_any_move;  ///< `@N`, for any move.
  Pairs listed;                  ///< `MOVE:@N`

  /// Those that may meet a move, in the order in which they are tried.
  std::vector<int> to(int move) const {
    std::vector<int> attacks;
    for (const auto& [against, attack] : listed) {
      if (against == move) attacks.push_back(attack);
    }
    attacks.insert(attacks.end(), to_any_move.begin(), to_any_move.end());
    return attacks;
  }
};

/// `attack CELL REPLIES`
struct Attack {
  int cell;
  Replies replies;
};

using Attacks = std::deque<Attack>;

/// `ANSWER:PATTERN:SYMMETRY`. Both count from 1, and symmetry 0 is none.
struct Plan {
  int answer;
  int pattern;
  int symmetry;
};

/// `ANSWER=GROUP/GROUP/...`. A group is a pair, and maybe a third cell to stand in for either.
struct PairedAnswer {
  int answer;
  std::vector<Cells> groups;
};

/// On this board, with the opponent to move, the player can meet the goal.
struct Lemma {
  enum class Kind { answers, pairing, follow_up, blocks, defends };

  /// The move of `*:ANSWER`.
  static constexpr int kAnyOther = -1;

  char player;
  Kind kind;
  Board board;

  Pairs answers{};                 ///< Of `answers`: a move and its answer.
  std::vector<Cells> sequences{};  ///< Of `answers`.
  Replies replies{};               ///< Of `answers`.
  bool takes_attacks = false;      ///< Of `answers`: whether its version and game have them.
  Cells claimed{};                 ///< Of `follow-up`.
  Pairs pairs{};                   ///< Of `pairing`, and of a pattern.
  std::vector<Plan> plans{};       ///< Of a pattern.
  std::vector<PairedAnswer> paired_answers{};  ///< Of a pattern.

  bool is_pattern() const { return kind == Kind::blocks || kind == Kind::defends; }

  /// The answer that is listed for a move or for kAnyOther, or kNoCell.
  int answer_to(int move) const {
    for (const auto& [listed, answer] : answers) {
      if (listed == move) return answer;
    }
    return kNoCell;
  }
};

}  // namespace proof
