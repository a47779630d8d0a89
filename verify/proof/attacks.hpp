#pragma once

#include <array>
#include <deque>

#include "verify/proof/witnesses.hpp"

// Wins by threats, which belong to no board: one is played out wherever a lemma names it. They are
// for games without gravity or misère.
namespace proof {

/// The attacks that the player has ready for the opponent's next move, by their numbers from 1.
struct Replies {
  std::vector<int> usual;  ///< For any move.
  Pairs listed;            ///< Each for one move.

  /// Those that may meet a move, in the order in which they are tried.
  std::vector<int> to(int move) const;
};

struct Attack {
  int cell;
  Replies replies;
};

using Attacks = std::deque<Attack>;

/// Plays attacks out on one board.
///
/// To try every move of the opponent's at every step would take too long. So a usual attack is
/// first played as if the opponent had passed. If it wins, it has a *zone*, and wins just the same
/// after any move outside that.
class Replay {
 public:
  /// All that it does is charged to `work`, which throws past its limit.
  Replay(const Rules& rules, const Attacks& attacks, char player, Board board, Work& work);

  /// The attack's zone, if it wins with the player to move.
  std::optional<CellSet> zone_of(int attack);

  /// Those of the opponent's moves after which the player neither makes a line at once nor wins by
  /// one of the replies. A move that makes a line is the caller's to judge.
  CellSet unmet(const Replies& replies, CellSet moves);

 private:
  /// Each holds the one before. A win stands up to extra stones of the opponent's if none is in the
  /// first, at most one in the second, at most two in the third, and they are at most three.
  using Zones = std::array<CellSet, 3>;

  /// What a side's lines lack.
  struct Lacks {
    Zones zones;      ///< The cells of those that lack at most two, three and four.
    CellSet threats;  ///< And of those that lack one.
    bool has_line = false;
  };

  Lacks with_lines(Lacks lacks, char side, const std::vector<Cells>& lines) const;
  std::optional<Zones> play(int attack, Lacks danger, const CellSet& standing_threats = {});
  bool meet(const Replies& replies, int move, const Lacks& danger, Zones& zones);
  CellSet moves_that_matter(const Replies& replies, const CellSet& threats, const Lacks& danger,
                            Zones& zones);

  const Rules& rules_;
  const Attacks& attacks_;
  Work& work_;
  char player_;
  Board board_;
  Lacks danger_;     // the opponent's, on the board as it was given
  CellSet threats_;  // the player's
};

}  // namespace proof
