#pragma once

#include <cstdint>

#include "core/bits.hpp"
#include "core/fact.hpp"
#include "core/games/placement/attack_result.hpp"
#include "core/games/technique.hpp"
#include "core/table/proof_table.hpp"
#include "inarow/board.hpp"

// Free placement, without gravity or misère. There an extra stone never hurts its owner, who can
// ignore it, so a move that touches no live line is never needed. Every rule in this folder that
// takes an `AttackPosition` rests on that. A cell's bit is its number.
//
// Under `exact` a stone can hurt its owner, but in one way only: on a flank, it kills a line of its
// own. It still never helps the other side. Each rule says what that leaves of it.
//
//   x x . x x x     The stone on the left is on a flank of the five cells to its right.
namespace inarow {

template <BitWord Word>
using TableOfAttacks = ProofTable<sizeof(Word) / 4, Word>;

/// A position as a question: can the attacker force a line of its own in time?
///
/// Each side has the cells that it could use in a line: its stones and the empty cells. A cell that
/// is in neither set is out of the game.
template <BitWord Word>
struct AttackPosition {
  static constexpr std::uint8_t kAnyNumber = AttackResult::kAnyNumber;

  Word attacker;
  Word defender;
  std::uint8_t moves_left;  // of the attacker's
  bool attacker_moves;
  /// Without this the defender's lines count for nothing, as in a Maker-Breaker game. That only
  /// helps the attacker, so an attack that fails even so fails in the real game. Under `exact` the
  /// attacker may then make longer lines too, which also only helps it.
  bool defender_has_lines;
  std::uint16_t placed;  // stones on the real board

  /// The attacker is the side to move for a target above 0, and otherwise the other side. Either
  /// way the side to move reaches the target just if it succeeds in its role.
  static AttackPosition of(const Board& board, Score target) {
    const bool attacker_moves = target.value > 0;
    AttackPosition attack{
        0, 0, kAnyNumber, attacker_moves, true, static_cast<std::uint16_t>(board.stones())};
    const Stone attacking = attacker_moves ? board.to_move() : opponent_of(board.to_move());
    for (int cell = 0; cell < board.rules().cells(); ++cell) {
      if (board.at(cell) != opponent_of(attacking)) attack.attacker |= bit<Word>(cell);
      if (board.at(cell) != attacking) attack.defender |= bit<Word>(cell);
    }
    if (const int plies = horizon(board.empty_cells(), target); plies < board.empty_cells()) {
      attack.moves_left = std::max(0, plies + (attacker_moves ? 1 : 0)) / 2;
    }
    return attack;
  }

  static AttackPosition of(const AttackResult& result) {
    return {static_cast<Word>(result.attacker),
            static_cast<Word>(result.defender),
            result.moves_left,
            result.attacker_moves,
            result.defender_has_lines,
            0};
  }

  FamilyFact fact(bool attacker_wins, Word zone, int cells) const {
    return FamilyFact(AttackResult{attacker, defender, zone, cells, moves_left, attacker_moves,
                                   defender_has_lines, attacker_wins});
  }

  /// The cells that each side can use tell its live lines, and nothing else matters. So a key
  /// forgets the colour of a stone once it is on no live line.
  typename TableOfAttacks<Word>::Key key() const {
    return {
        std::bit_cast<decltype(TableOfAttacks<Word>::Key::words)>(std::array{attacker, defender}),
        moves_left * 4U + (attacker_moves ? 2U : 0U) + (defender_has_lines ? 1U : 0U)};
  }

  Word empty() const { return attacker & defender; }
  Word attacker_stones() const { return attacker & ~defender; }
  Word defender_stones() const { return defender & ~attacker; }
  int stones() const { return placed; }
  bool is_timed() const { return moves_left != kAnyNumber; }

  AttackPosition after(Word move) const {
    AttackPosition next = *this;
    (attacker_moves ? next.defender : next.attacker) &= ~move;
    if (attacker_moves && is_timed()) --next.moves_left;
    next.attacker_moves = !attacker_moves;
    ++next.placed;
    return next;
  }

  AttackPosition blocking_only() const {
    AttackPosition relaxed = *this;
    relaxed.defender = empty();
    relaxed.defender_has_lines = false;
    return relaxed;
  }
};

/// A defence comes with a *zone*: empty cells such that it would hold even if the attacker had all
/// the others. So the defence against one move also meets every move outside its zone, and the zone
/// of a position is that of all its defences together. Where flanks count there are none, since the
/// attacker might be worse off with all the others than with one.
using Zones = Technique<"zones">;

}  // namespace inarow
