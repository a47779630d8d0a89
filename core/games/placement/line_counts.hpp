#pragma once

#include <array>

#include "core/games/placement/attack.hpp"
#include "core/games/placement/line_map.hpp"

namespace inarow {

/// For one side, the number of cells that each line lacks, or 0 if the side cannot make it.
///
/// The numbers are bit-sliced: one set of lines holds their ones, one their twos and one their
/// fours. So a move updates hundreds of lines in a few vector instructions.
///
/// They take no account of flanks. Under `exact`, whatever rests on a line must look at those.
template <BitWord Word>
class LineCounts {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to words()
  using Map = LineMap<Word>;

 public:
  static constexpr int kLongest = 7;

  /// Requires: K is at most kLongest.
  void set_to(const Map& map, Word stones, Word usable) {
    for (int at = 0; at < map.words(); at += Lanes::kCount) {
      Lanes dead = 0;
      for_each_cell(map.board() & ~usable,
                    [&](int cell) { dead = dead | Lanes::load(map.through(cell) + at); });
      const Lanes live = Lanes::load(map.every_line() + at) & ~dead;
      const auto digit = [&](int value) { return (map.k() & value) != 0 ? live : Lanes(0); };
      Digits digits{digit(1), digit(2), digit(4)};
      for_each_cell(stones, [&](int cell) { digits.lower(Lanes::load(map.through(cell) + at)); });
      store(at, digits);
    }
  }

  /// The side takes the cell `gained`, and its opponent `lost`. Either may be kNoCell.
  [[gnu::always_inline]] void follow(const Map& map, const LineCounts& before, int gained,
                                     int lost) {
    for (int at = 0; at < map.words(); at += Lanes::kCount) {
      const Lanes kept = ~Lanes::load(map.through(lost) + at);
      const Digits old = before.load(at);
      Digits digits{old.ones & kept, old.twos & kept, old.fours & kept};
      digits.lower(Lanes::load(map.through(gained) + at));
      store(at, digits);
    }
  }

  /// Calls `visit` with each line of a set that lacks from `kLeast` to `kMost` cells.
  template <int kLeast, int kMost = kLeast>
  [[gnu::always_inline]] void for_lines(const Map& map, const std::uint64_t* set,
                                        const auto& visit) const {
    for_numbers<kLeast, kMost>(map, set, [&](int number) { visit(map.all()[number]); });
  }

  /// The same for those that have none of the side's `stones` on a flank. Returns the stones that
  /// ruled the others out.
  template <int kLacking>
  Word for_exact_lines(const Map& map, const std::uint64_t* set, Word stones,
                       const auto& visit) const {
    Word on_flanks = 0;
    for_numbers<kLacking, kLacking>(map, set, [&](int number) {
      on_flanks |= map.flanks(number) & stones;
      if ((map.flanks(number) & stones) == 0) visit(map.all()[number]);
    });
    return on_flanks;
  }

  /// All the cells, full or empty, of such lines.
  template <int kLeast, int kMost = kLeast>
  [[gnu::always_inline]] Word cells(const Map& map, const std::uint64_t* set) const {
    Word all = 0;
    for_lines<kLeast, kMost>(map, set, [&](const Word& line) { all |= line; });
    return all;
  }

  /// The side's threats on a set of lines, and its stones without which it would have more.
  struct Threats {
    Word cells = 0;
    Word on_flanks = 0;
  };

  [[gnu::always_inline]] Threats threats(const Map& map, const std::uint64_t* set, Word stones,
                                         Word empty) const {
    if (!map.is_exact()) return {cells<1>(map, set) & empty};
    Word lines = 0;
    const Word on_flanks =
        for_exact_lines<1>(map, set, stones, [&](const Word& line) { lines |= line; });
    return {lines & empty, on_flanks};
  }

  /// Whether a line would come to lack two cells.
  [[gnu::always_inline]] bool gains_a_chance(const Map& map, int gained, int lost) const {
    Lanes lines = 0;
    for (int at = 0; at < map.words(); at += Lanes::kCount) {
      lines = lines | (lacking<3>(at) & Lanes::load(map.through(gained) + at) &
                       ~Lanes::load(map.through(lost) + at));
    }
    return empty_lanes(lines) != (1U << Lanes::kCount) - 1;
  }

  /// One vector of the set of the lines that lack so many.
  template <int kLeast, int kMost = kLeast>
  HWY_INLINE Lanes lacking(int at) const {
    const auto [ones, twos, fours] = load(at);
    Lanes lines = 0;
    for (int cells = kLeast; cells <= kMost; ++cells) {
      const auto digit = [cells](int value, Lanes set)
                             INAROW_INLINE { return (cells & value) != 0 ? set : ~set; };
      lines = lines | (digit(1, ones) & digit(2, twos) & digit(4, fours));
    }
    return lines;
  }

 private:
  struct Digits {
    Lanes ones, twos, fours;

    /// Takes one from each of these lines that is live.
    HWY_INLINE void lower(Lanes lines) {
      Lanes borrow = lines & (ones | twos | fours);
      ones = ones ^ borrow;
      borrow = borrow & ones;
      twos = twos ^ borrow;
      fours = fours ^ (borrow & twos);
    }
  };

  template <int kLeast, int kMost>
  [[gnu::always_inline]] void for_numbers(const Map& map, const std::uint64_t* set,
                                          const auto& visit) const {
    for (int at = 0; at < map.words(); at += Lanes::kCount) {
      const Lanes found = lacking<kLeast, kMost>(at) & Lanes::load(set + at);
      unsigned lanes = empty_lanes(found) ^ ((1U << Lanes::kCount) - 1);
      if (lanes == 0) continue;
      Lanes::Array<Lanes::kCount> words;
      words.store(0, found);
      for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        for_each_cell(words[lane], [&](int line) { visit(64 * (at + lane) + line); });
      }
    }
  }

  HWY_INLINE Digits load(int at) const { return {ones_.load(at), twos_.load(at), fours_.load(at)}; }
  HWY_INLINE void store(int at, const Digits& digits) {
    ones_.store(at, digits.ones);
    twos_.store(at, digits.twos);
    fours_.store(at, digits.fours);
  }

  Lanes::Array<Map::kMaxLines / 64> ones_, twos_, fours_;
};

/// An attack with the counts of both sides.
template <BitWord Word>
struct CountedAttack {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by `set_to`
  /// The attack as one of the sides sees it.
  struct View {
    AttackPosition<Word> attack;
    const LineCounts<Word>& attacking;
    const LineCounts<Word>& defending;
  };

  void set_to(const LineMap<Word>& map, const AttackPosition<Word>& position) {
    attack = position;
    const Word empty = attack.empty();
    attacking.set_to(map, attack.attacker & ~empty, attack.attacker);
    if (attack.defender_has_lines) defending.set_to(map, attack.defender & ~empty, attack.defender);
  }

  /// Both require that the defender has lines.
  auto attackers_threats(const LineMap<Word>& map) const {
    return attacking.threats(map, map.every_line(), attack.attacker_stones(), attack.empty());
  }
  auto defenders_threats(const LineMap<Word>& map) const {
    return defending.threats(map, map.every_line(), attack.defender_stones(), attack.empty());
  }

  View view() const { return {attack, attacking, defending}; }

  /// Requires: the defender has lines.
  View reversed() const {
    AttackPosition<Word> other = attack;
    std::swap(other.attacker, other.defender);
    other.attacker_moves = !attack.attacker_moves;
    other.moves_left = AttackPosition<Word>::kAnyNumber;
    return {other, defending, attacking};
  }

  AttackPosition<Word> attack;
  LineCounts<Word> attacking;
  LineCounts<Word> defending;  ///< Only if the defender has lines.
};

}  // namespace inarow
