#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "core/games/placement/live_lines.hpp"
#include "core/games/technique.hpp"

namespace inarow {

/// Disjoint pairs of cells. The defender takes one of a pair as soon as the attacker takes the
/// other.
template <BitWord Word>
struct Pairs {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to size
  std::array<Word, LineMap<Word>::kCells / 2> pairs;
  int size = 0;
  Word cells = 0;

  void add(Word pair) {
    pairs[size++] = pair;
    cells |= pair;
  }
};

/// Dominated moves are left out, and exchanges are played: see LineAnalysis.
using Domination = Technique<"domination">;

/// What the live lines of an attack say about its cells. It holds the attack, and simplifies it.
template <BitWord Word>
class LineAnalysis {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by weigh
 public:
  /// The potential of a line that lacks nothing. It halves for each cell that a line lacks.
  static constexpr std::uint32_t kWhole = 1 << 12;

  LineAnalysis(const LineMap<Word>& map, const AttackPosition<Word>& position) : attack(position) {
    // A line of the defender's matters only if it can be made before the attacker's last move.
    const int defenders_moves = attack.moves_left - (attack.attacker_moves ? 1 : 0);
    const Word empty = attack.empty();
    if (map.heeds_flanks(attack)) {
      flanks_ = attacking.collect_exact(map, attack.attacker, empty, attack.moves_left) |
                defending.collect_exact(map, attack.defender, empty, defenders_moves);
      return;
    }
    attacking.collect(map, attack.attacker, empty);
    if (attack.defender_has_lines) defending.collect(map, attack.defender, empty);
    if (!attack.is_timed()) return;
    attacking.drop_longer_than(attack.moves_left);
    defending.drop_longer_than(defenders_moves);
  }

  /// Under `exact`, while a live line has an empty flank. A side may then be glad to waste a move,
  /// so dead cells stay in the game and no exchange is played. After that it is like any other.
  bool can_a_stone_hurt() const { return flanks_ != 0; }

  /// Fills in the cells' potentials and companions, and takes dead cells out of the game.
  void weigh() {
    attacking.drop_redundant();
    defending.drop_redundant();
    for_each_cell(attack.empty(), [&](int cell) { cells_[cell] = {~Word{0}, 0, 0}; });
    Word live = 0;
    const auto add_up = [&](const LiveLines<Word>& lines, const auto& add) {
      std::uint32_t sum = 0;
      for (const Word line : lines) {
        const std::uint32_t weight = weight_of(line);
        sum += weight;
        live |= line;
        for_each_cell(line, [&](int cell) {
          cells_[cell].companions &= line;
          add(cells_[cell], weight);
        });
      }
      return sum;
    };
    potential = add_up(attacking, [](Cell& cell, std::uint32_t weight) {
      cell.attacking += weight << kLineBits | 1;
    });
    defence = add_up(defending, [](Cell& cell, std::uint32_t weight) { cell.defending += weight; });
    if (can_a_stone_hurt()) {
      live = attack.empty();
      for_each_cell(live, [&](int cell) { cells_[cell].companions &= ~flanks_ | bit<Word>(cell); });
    }
    remove(attack.empty() & ~live);
    Word dominated = 0;
    for_each_cell(live, [&](int cell) {
      dominated |= bit<Word>(cell) & all_if<Word>(cells_[cell].companions != bit<Word>(cell));
    });
    dominated_ = dominated;
  }

  /// The other cells that are on every live line, of either side, that this one is on. Each is at
  /// least as good a move for either side: whoever could win after taking this cell can swap the
  /// two in that strategy, and then makes a line no later and meets none sooner.
  ///
  /// None is on a flank of a live line. So a stone that the swap moves there kills no line of the
  /// mover's, and one that it moves from there revives none of the opponent's.
  Word dominating(Word cell) const { return cells_[first_index(cell)].companions & ~cell; }

  /// Every empty cell is among these, or is dominated by one of them.
  Word undominated() const {
    Word kept = attack.empty();
    for_each_cell(dominated_, [&](int cell) {
      kept ^= bit<Word>(cell) & all_if<Word>((dominating(bit<Word>(cell)) & kept) != 0);
    });
    return kept;
  }

  /// Plays out the exchanges that neither side can improve on, and says whether there were any.
  /// Requires: weighed.
  ///
  /// Twins are two cells on the very same lines. Whoever would lose by those lines answers one twin
  /// with the other, so nobody makes them, and both cells can go.
  ///
  ///   x x a b     If b is on no line without a, the attacker takes a and the defender must take b.
  ///               The attacker gives up nothing, since by pairing them the defender could hold it
  ///               to just that.
  ///
  /// An exchange spends a move of the attacker's, so when time counts only twins that the defender
  /// cannot use are taken out.
  bool exchange(Pairs<Word>& pairs) {
    assert(attack.attacker_moves && (attacking.threats() | defending.threats()) == 0);
    if (can_a_stone_hurt()) return false;
    Word taken = 0;
    Word removed = 0;
    Word open = attack.empty();
    for (Word rest = dominated_; rest != 0; rest = without_first(rest) & open) {
      const Word cell = first_of(rest);
      if (attack.is_timed() && defending_potential(cell) != 0) continue;
      for (Word others = dominating(cell) & open & dominated_; others != 0;
           others = without_first(others)) {
        if ((dominating(first_of(others)) & cell) == 0) continue;
        pairs.add(cell | first_of(others));
        removed |= cell | first_of(others);
        open &= ~removed;
        rest |= cell;
        break;
      }
    }
    for (const Word line : attacking) {
      const Word lesser = dominated_end(line);
      if (lesser == 0 || (line & ~open) != 0 || attack.is_timed()) continue;
      pairs.add(line);
      removed |= lesser;
      taken |= line ^ lesser;
      open &= ~line;
    }
    if (removed == 0) return false;
    remove(removed);
    attack.defender &= ~taken;
    attacking.update(removed, taken);
    defending.update(removed | taken, 0);
    return true;
  }

  /// If a line lacks two cells and an exchange can be played on them, the dominated one.
  Word dominated_end(Word line) const {
    if (((line & all_if<Word>(count(line) == 2)) & dominated_) == 0 || can_a_stone_hurt()) return 0;
    if ((dominating(first_of(line)) & line) != 0) return first_of(line);
    return (dominating(without_first(line)) & line) != 0 ? without_first(line) : 0;
  }

  std::uint32_t attacking_lines(Word cell) const {
    return cells_[first_index(cell)].attacking % (1 << kLineBits);
  }
  std::uint32_t attacking_potential(Word cell) const {
    return cells_[first_index(cell)].attacking >> kLineBits;
  }
  std::uint32_t defending_potential(Word cell) const { return cells_[first_index(cell)].defending; }

  AttackPosition<Word> attack;
  LiveLines<Word> attacking;
  LiveLines<Word> defending;
  std::uint32_t potential;  // of the attacker's lines
  std::uint32_t defence;    // of the defender's

 private:
  static constexpr int kLineBits = 8;

  struct Cell {
    Word companions;
    std::uint32_t attacking;  // the potential, and under it the number of lines
    std::uint32_t defending;
  };

  /// Rounded up, which keeps the bound sound.
  static std::uint32_t weight_of(Word line) { return kWhole >> std::min(count(line), 12); }

  void remove(Word cells) {
    attack.attacker &= ~cells;
    attack.defender &= ~cells;
  }

  std::array<Cell, LineMap<Word>::kCells> cells_;
  Word flanks_ = 0;  // of the live lines, and empty
  Word dominated_;   // the cells that have a companion
};

}  // namespace inarow
