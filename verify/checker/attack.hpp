#pragma once

// docs/proofs.md, "Attacks" and "Zones": wins by threats, which belong to no board. One is played
// out wherever a lemma names it.

#include <optional>

#include "lemma.hpp"
#include "work.hpp"

namespace proof {

/// Where a win can stand extra stones of the opponent's. The zones *allow* a set of such stones if
/// it has at most three: none in `inner`, at most one in `middle`, and at most two in `outer`.
/// Each zone holds the one before. To add cells to a zone is always safe.
struct Zones {
  CellSet inner;
  CellSet middle;
  CellSet outer;

  /// No extra stone may be on these.
  void reserve(const CellSet& cells);

  /// They then allow only what the other zones allow too.
  void add(const Zones& other);

  /// Zones that allow a set only if these allow it with one more stone, anywhere outside `inner`.
  Zones with_one_stone_spent() const;
};

/// Plays attacks out on one board. Its verdicts are exactly those of the rule, which tries every
/// move of the opponent's at every step. It tries only the moves that zones do not account for.
class Replay {
 public:
  /// All that it does is charged to `work`. Requires: neither side has a line.
  Replay(const Rules& rules, const Attacks& attacks, char player, Board board, Work& work);

  /// With the player to move. If the attack wins, it also wins with any stones that these allow.
  std::optional<Zones> zones_of(int attack);

  /// Those of the opponent's `moves` that are not met. One that ends the game is the caller's to
  /// judge, whether or not it is among them.
  CellSet unmet(const Replies& replies, CellSet moves);

 private:
  /// The opponent's lines, as they stand or stood earlier in the attack.
  struct OpponentLines {
    CellSet threats;  ///< The cells on which it would now make one.
    Zones zones;      ///< With stones that these allow, it has no other threat and no line.
  };

  /// What playing a cell does for the player.
  struct MoveEffect {
    bool makes_line = false;
    CellSet threats;
  };

  int cells_lacking(const Line& line, char side) const;
  OpponentLines with_lines(OpponentLines opponent, const std::vector<Line>& lines) const;
  MoveEffect effect_of(int cell) const;

  std::optional<Zones> play(int attack, OpponentLines opponent, bool had_threats = false);
  bool meets_every_move(const Replies& replies, const CellSet& threats,
                        const OpponentLines& opponent, Zones& zones);
  CellSet moves_to_try(const Replies& replies, const CellSet& threats,
                       const OpponentLines& opponent, Zones& zones);
  std::optional<Zones> meet(const Replies& replies, int move, const OpponentLines& opponent);

  const Rules& rules_;
  const Attacks& attacks_;
  Work& work_;
  char player_;
  Board board_;
  OpponentLines opponent_;  // on the board as it was given
  CellSet threats_;         // the player's, on that board
};

}  // namespace proof
