#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/games/placement/line_counts.hpp"

namespace inarow {

/// Looks for a win in which every move of the attacker's is a threat, so that the defender never
/// has a choice. Where a block is itself a threat, the attacker's next move must block it in turn.
/// The search gives up early, so it may miss a win, but what it finds is one.
///
/// Under `exact` an extra stone of the defender's can also kill a threat of its own, which harms no
/// win. But a win may not stand without a stone that does so.
template <BitWord Word>
class ForcingSearch {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as it goes
  using Map = LineMap<Word>;
  using Counts = LineCounts<Word>;

 public:
  using View = typename CountedAttack<Word>::View;

  /// More than any search for threats gives it, so that no win of theirs is missed.
  static constexpr int kPatientSteps = 1 << 8;

  explicit ForcingSearch(const Map& map) : map_(map) {}

  /// With the attacker to move, after the defender has taken `blocked` too.
  /// Requires: the attacker has no threat; nor has the defender, if it is to take a cell.
  bool wins(const View& view, int most_steps, int blocked = Map::kNoCell) {
    defender_has_lines_ = view.attack.defender_has_lines;
    most_moves_ = view.attack.moves_left;
    Ply root;
    root.empty = view.attack.empty() & ~Map::cell_or_none(blocked);
    root.attacking.follow(map_, view.attacking, Map::kNoCell, blocked);
    root.stones = view.attack.attacker_stones();
    is_exact_ = map_.heeds_flanks(view.attack);
    if (is_exact_) {
      list_exact_chances(root, 0);
    } else {
      root.attacking.template for_lines<2>(
          map_, map_.every_line(), [&](const Word& line) { root.chances.add(line & root.empty); });
    }
    if (root.chances.size == 0) return false;
    // Other moves will take the place of `blocked`, so it kills no threat.
    defender_ = view.attack.defender & ~Map::cell_or_none(blocked);
    needed_stones_ = 0;
    if (defender_has_lines_) {
      root.defending.follow(map_, view.defending, blocked, Map::kNoCell);
      root.due = defenders_threats(root, map_.every_line());
      if (!has_at_most(root.due, 1)) return false;
    }
    root.fresh = root.chances.cells;
    last_step_ = steps_taken_ + most_steps;
    for (int jumps = 0; jumps <= kMostJumps && steps_taken_ < last_step_; ++jumps) {
      seen_.reset();
      wants_jump_ = false;
      if (search(root, 0, jumps)) return true;
      if (!wants_jump_) break;
    }
    return false;
  }

  /// The defender's `moves` that may stop the attacker's wins, or nothing if a pass would not lose
  /// to one. Each that loses narrows the choice further, and `found` hears of every such win.
  std::optional<Word> defences(const View& view, Word moves, int steps, int steps_a_move,
                               const auto& found) {
    if (!wins(view, steps)) return std::nullopt;
    moves &= zone(view);
    found();
    for (Word rest = moves; rest != 0; rest = without_first(rest) & moves) {
      if (!wins(view, steps_a_move, first_index(rest))) continue;
      moves &= zone(view) & ~first_of(rest);
      found();
    }
    return moves;
  }

  int steps_taken() const { return steps_taken_; }

  /// The attacker's moves, to the one that makes two threats. Requires: the last search won.
  int length() const { return length_; }
  int move(int index) const { return steps_[index].move; }

  /// That win to the end of the game, with the defender's blocks.
  std::vector<Move> line() const {
    std::vector<Move> moves;
    for (int index = 0; index + 1 < length_; ++index)
      moves.insert(moves.end(), {{steps_[index].move}, {steps_[index].block}});
    moves.insert(moves.end(), {{move(length_ - 1)},
                               {first_index(last_threats_)},
                               {first_index(without_first(last_threats_))}});
    return moves;
  }

  /// The cells on which an extra stone of the defender's, in place of the one `blocked`, could
  /// spoil the last win: those that it uses, and those that would make a threat or a line of the
  /// defender's before it ends. After any other move it wins just the same.
  ///
  /// The zone of the second order is wider. One more stone outside it does no harm either.
  ///
  /// Under `exact` a zone also has the defender's stones without which the win may not stand.
  template <int kOrder = 1>
  Word zone(const View& view) const {
    Word zone = last_threats_ | bit<Word>(move(length_ - 1));
    if (defender_has_lines_)
      zone |= view.defending.template cells<1, kOrder + 1>(map_, map_.every_line());
    Counts defending;
    for (int index = 0; index + 1 < length_; ++index) {
      const auto [move, block] = steps_[index];
      zone |= bit<Word>(move) | bit<Word>(block);
      if (!defender_has_lines_) continue;
      defending.follow(map_, index == 0 ? view.defending : defending, block, move);
      zone |= defending.template cells<1, kOrder + 1>(map_, map_.through(block));
    }
    return (zone & view.attack.empty()) | needed_stones_;
  }

 private:
  /// The attacker's lines that lack two cells. Taking either cell threatens the other.
  struct Chances {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to size
    static constexpr int kCapacity = 32;

    std::array<Word, kCapacity> lines;
    int size = 0;
    Word cells = 0;
    Word forks = 0;  // the cells that make two threats

    void add(Word line) {
      if (size == kCapacity) return;
      if ((line & cells) == line && std::count(lines.data(), lines.data() + size, line) != 0)
        return;
      forks |= line & cells;
      cells |= line;
      lines[size++] = line;
    }

    /// Those of `before` that have none of the cells `taken`.
    void follow(const Chances& before, Word taken) {
      int kept = 0;
      Word once = 0;
      Word twice = 0;
      for (int index = 0; index < before.size; ++index) {
        const bool is_kept = (before.lines[index] & taken) == 0;
        const Word line = lines[kept] = before.lines[index] & all_if<Word>(is_kept);
        twice |= once & line;
        once |= line;
        kept += is_kept ? 1 : 0;
      }
      size = kept;
      cells = once;
      forks = twice;
    }

    Word threats_after(Word move) const {
      Word threats = 0;
      for (int index = 0; index < size; ++index)
        threats |= (lines[index] & move) != 0 ? lines[index] : 0;
      return threats ^ move;
    }
  };

  /// A position with the attacker to move.
  struct Ply {  // NOLINT(cppcoreguidelines-pro-type-member-init)
    Counts attacking;
    Counts defending;
    Chances chances;
    Word empty;
    Word stones;     // the attacker's
    Word fresh = 0;  // the cells of the chances that the last move made
    Word due = 0;    // the defender's threat
    std::uint64_t hash = 0;

    void add_fresh(Word line) {
      chances.add(line & empty);
      fresh |= line & empty;
    }
  };

  struct Step {
    int move;
    int block;
  };

  /// Most wins are a chain, in which each move uses a fresh chance. Only so many `jumps` to an
  /// older chance are tried.
  bool search(const Ply& ply, int made, int jumps) {
    if (made + 2 > most_moves_) return false;
    const Chances& chances = ply.chances;
    const Word allowed = ply.due != 0 ? ply.due & chances.cells : chances.cells;
    if (const Word forks = allowed & chances.forks; forks != 0) {
      steps_[made].move = first_index(forks);
      last_threats_ = chances.threats_after(first_of(forks));
      length_ = made + 1;
      return true;
    }
    if (made + 3 > most_moves_ || made == kMostMoves) return false;
    const Word fresh = ply.due != 0 ? ply.due : ply.fresh;
    wants_jump_ |= jumps == 0 && (allowed & ~fresh) != 0;
    const Word moves = jumps == 0 ? allowed & fresh : allowed;
    for (int index = chances.size - 1; index >= 0; --index) {
      const Word chance = chances.lines[index];
      if ((chance & moves) == 0) {
        if (ply.due == 0) break;  // The fresh ones come last.
        continue;
      }
      for (Word rest = chance & moves; rest != 0; rest = without_first(rest)) {
        const int move = first_index(rest);
        const int block = first_index(chance ^ first_of(rest));
        if (++steps_taken_ > last_step_) return false;
        if (!play(ply, move, block, made, jumps - (has_cell(fresh, move) ? 0 : 1))) continue;
        steps_[made] = {move, block};
        return true;
      }
    }
    return false;
  }

  [[gnu::always_inline]] bool play(const Ply& ply, int move, int block, int made, int jumps) {
    if (jumps == 0 && ply.chances.forks == 0 && !ply.attacking.gains_a_chance(map_, move, block)) {
      wants_jump_ |= ply.chances.size > 1;
      return false;
    }
    Ply next;
    next.hash = ply.hash + hash_of(move, block);
    // A false yes only loses a chance to find a win.
    if (made > 0 && seen_[next.hash >> (64 - kSeenBits)]) return false;
    seen_[next.hash >> (64 - kSeenBits)] = true;
    const Word chance = bit<Word>(move) | bit<Word>(block);
    next.empty = ply.empty ^ chance;
    next.stones = ply.stones | bit<Word>(move);
    if (defender_has_lines_) {
      next.defending.follow(map_, ply.defending, block, move);
      next.due = defenders_threats(next, map_.through(block));
      if (next.due != 0 && !has_at_most(next.due, 1)) return false;
    }
    next.attacking.follow(map_, ply.attacking, move, block);
    if (is_exact_) {
      list_exact_chances(next, bit<Word>(move));
    } else {
      next.chances.follow(ply.chances, chance);
      next.attacking.template for_lines<2>(map_, map_.through(move),
                                           [&](const Word& line) { next.add_fresh(line); });
    }
    return search(next, made + 1, jumps);
  }

  /// They are listed afresh, since the last `move` may be on a flank of an old one.
  [[gnu::noinline]] void list_exact_chances(Ply& ply, Word move) const {
    const auto for_chances = [&](const std::uint64_t* lines, const auto& visit) {
      ply.attacking.template for_exact_lines<2>(map_, lines, ply.stones, visit);
    };
    for_chances(map_.every_line(), [&](const Word& line) {
      if ((line & move) == 0) ply.chances.add(line & ply.empty);
    });
    if (move == 0) return;
    for_chances(map_.through(first_index(move)), [&](const Word& line) { ply.add_fresh(line); });
  }

  [[gnu::always_inline]] Word defenders_threats(const Ply& ply, const std::uint64_t* lines) {
    const auto [cells, on_flanks] =
        ply.defending.threats(map_, lines, defender_ & ~ply.empty & ~ply.stones, ply.empty);
    if (is_exact_) needed_stones_ |= on_flanks;
    return cells;
  }

  static std::uint64_t hash_of(int move, int block) {
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
    const std::uint64_t mixed = (move * Map::kCells + block + 1) * kMixer;
    return (mixed ^ mixed >> 32) * kMixer;
  }

  static constexpr int kMostMoves = 31;
  static constexpr int kMostJumps = 2;
  static constexpr int kSeenBits = 12;

  const Map& map_;
  bool defender_has_lines_;
  bool is_exact_;
  bool wants_jump_;
  int most_moves_;
  int steps_taken_ = 0;
  int last_step_;
  int length_;
  Word last_threats_;
  Word defender_;  // the cells that it can use
  Word needed_stones_;
  std::array<Step, kMostMoves + 1> steps_;
  std::bitset<1 << kSeenBits> seen_;
};

}  // namespace inarow
