#include "pattern.hpp"

#include <algorithm>

namespace proof {
namespace {

using SmallCellSet = std::bitset<256>;

/// The weight of a need that lacks nothing is 1, or so many parts.
constexpr std::size_t kMostHalvings = 12;
constexpr int kWholeWeight = 1 << kMostHalvings;

template <class Set>
[[gnu::always_inline]] inline bool contains(const Set& whole, const Set& part) {
  return (part & ~whole).none();
}

template <class Set>
bool contains_one_of(const Set& whole, const std::vector<Set>& parts) {
  return std::ranges::any_of(parts, [&](const Set& part) { return contains(whole, part); });
}

template <class Set>
bool each_contains_one_of(const std::vector<Set>& wholes, const std::vector<Set>& parts) {
  return std::ranges::all_of(wholes,
                             [&](const Set& whole) { return contains_one_of(whole, parts); });
}

template <class Set>
std::vector<Set> needs_of(const Rules& rules, const Board& board, char side) {
  std::vector<Set> needs;
  for (const Line& line : rules.lines()) {
    Set need;
    bool can_be_made = true;
    for (const int cell : line.cells) {
      need[cell] = board[cell] == '.';
      can_be_made = can_be_made && (board[cell] == '.' || board[cell] == side);
    }
    if (can_be_made) needs.push_back(need);
  }
  return needs;
}

/// A side that takes cells needs them no more, and the other's needs that hold one are lost.
template <class Set>
void take(const Set& cells, std::vector<Set>& takers, std::vector<Set>& others) {
  for (Set& need : takers) need &= ~cells;
  std::erase_if(others, [&](const Set& need) { return (need & cells).any(); });
}

/// A need that contains another is never filled before that one. Of equal ones, one stays.
template <class Set>
void drop_redundant(std::vector<Set>& needs) {
  std::ranges::stable_sort(needs, {}, [](const Set& need) { return need.count(); });
  std::vector<Set> kept;
  for (const Set& need : needs) {
    if (!contains_one_of(need, kept)) kept.push_back(need);
  }
  needs = kept;
}

}  // namespace

template <class Set>
NeedsIn<Set> NeedsIn<Set>::of(const Rules& rules, char player, const Pattern& pattern,
                              const Cells* image) {
  Board board = pattern.board;
  NeedsIn needs;
  for (int cell = 0; cell < rules.size(); ++cell) {
    if (image != nullptr) board[cell] = pattern.board[(*image)[cell]];
    needs.empty[cell] = board[cell] == '.';
  }
  needs.opponent = needs_of<Set>(rules, board, opponent_of(player));
  if (pattern.uses_own_lines) needs.player = needs_of<Set>(rules, board, player);
  return needs;
}

template <class Set>
void NeedsIn<Set>::give_to_opponent(const Set& cells) {
  take(cells, opponent, player);
  empty &= ~cells;
}

template <class Set>
void NeedsIn<Set>::give_to_player(const Set& cells) {
  take(cells, player, opponent);
  empty &= ~cells;
}

// The player answers within a pair, so the opponent never gets both cells. For all other purposes
// the opponent may as well have them.
template <class Set>
bool NeedsIn<Set>::apply(const Pairs& pairs) {
  for (const auto& [one, other] : pairs) {
    const Set pair = only<Set>(one) | only<Set>(other);
    if (one == other || !contains(empty, pair)) return false;
    std::erase_if(opponent, [&](const Set& need) { return contains(need, pair); });
    give_to_opponent(pair);
  }
  drop_redundant(opponent);
  drop_redundant(player);
  return true;
}

template <class Set>
int NeedsIn<Set>::weight_on(const Set& cells) const {
  int sum = 0;
  for (const Set& need : opponent) {
    if (contains(need, cells)) sum += kWholeWeight >> std::min(need.count(), kMostHalvings);
  }
  return sum;
}

// Erdős and Selfridge: a move doubles the opponent's needs that it is in. Once their weight is
// under 1 with the player to move, blocking the heaviest cell keeps it so. A need that is filled
// would weigh 1.
template <class Set>
bool NeedsIn<Set>::has_safe_potential(int cells) const {
  const int all = weight_on({});
  for (int move = 0; move < cells; ++move) {
    if (all >= kWholeWeight || all + weight_on(only<Set>(move)) >= kWholeWeight) return false;
  }
  return true;
}

// The player goes on here as if this were there, and passes over moves on other cells. The opponent
// cannot then make a line here before making one there, nor the player there before making one
// here.
template <class Set>
bool NeedsIn<Set>::is_met_by_plan(int move, int answer, const NeedsIn& there) const {
  if (!empty[move] || !empty[answer] || answer == move) return false;
  NeedsIn here = *this;
  here.give_to_opponent(only<Set>(move));
  here.give_to_player(only<Set>(answer));
  return contains(here.empty, there.empty) && each_contains_one_of(here.opponent, there.opponent) &&
         each_contains_one_of(there.player, here.player);
}

// Any two cells of a group block the needs that contain the group. So a move on a paired cell is
// avoided by pairing the third cell in its place, and the same again if that was paired too.
template <class Set>
Set NeedsIn<Set>::avoided_by(const PairedAnswer& paired) const {
  // Rule 1.
  Set avoided = empty & ~only<Set>(paired.answer);
  std::vector<Set> blocks{only<Set>(paired.answer)};
  for (const Cells& group : paired.groups) {
    if (group[0] == group[1] || !avoided[group[0]] || !avoided[group[1]]) return {};
    avoided.reset(group[0]).reset(group[1]);
    blocks.push_back(only<Set>(group[0]) | only<Set>(group[1]) | only<Set>(group.back()));
  }
  // Rule 2.
  if (!each_contains_one_of(opponent, blocks)) return {};
  // Rule 3.
  for (const Cells& group : paired.groups) {
    if (group.size() == 2) continue;
    if (!avoided[group[2]]) return {};
    avoided.set(group[0]).set(group[1]);
  }
  return avoided;
}

// If the opponent won by `move`, it would win by such a cell too, with the two swapped in its
// strategy.
template <class Set>
Set NeedsIn<Set>::dominating(int move) const {
  Set cells = empty;
  for (const std::vector<Set>* needs : {&opponent, &player}) {
    // With an `if` in place of this choice, GCC 12 vectorises the loop wrongly at -O3.
    for (const Set& need : *needs) cells &= need[move] ? need : cells;
  }
  return cells;
}

template struct NeedsIn<CellSet>;

namespace {

template <class Set>
std::optional<std::string> flaw_with(const Rules& rules, const Lemma& lemma,
                                     const std::deque<Pattern>& earlier,
                                     const std::vector<Cells>& symmetries, Work& work) {
  // Rules 1 and 2.
  auto here = NeedsIn<Set>::of(rules, lemma.player, Pattern::of(lemma));
  if (!here.apply(lemma.pairs)) return "a pair is not two empty cells of its own";
  if (std::ranges::any_of(here.opponent, [](const Set& need) { return need.count() < 2; }))
    return "the opponent can make a line at once";

  // Rule 3.
  if (here.has_safe_potential(rules.size())) return std::nullopt;

  // Rule 4.
  Set met;
  for (const Set& need : here.player) {
    if (need.count() == 1) met |= here.empty & ~need;
  }
  for (const PairedAnswer& paired : lemma.paired_answers) met |= here.avoided_by(paired);
  for (const auto& [answer, pattern, symmetry] : lemma.plans) {
    const auto there = NeedsIn<Set>::of(rules, lemma.player, earlier[pattern - 1],
                                        symmetry > 0 ? &symmetries[symmetry - 1] : nullptr);
    for (int move = 0; move < rules.size(); ++move) {
      // No plan meets a move on a cell that it needs empty.
      if (met[move] || !here.empty[move] || there.empty[move]) continue;
      work.spend((here.opponent.size() + 1) * (there.opponent.size() + 1) +
                 here.player.size() * there.player.size());
      met[move] = here.is_met_by_plan(move, answer, there);
    }
  }

  // Rule 5.
  for (int move = 0; move < rules.size(); ++move) {
    if (here.empty[move] && (here.dominating(move) & met).none())
      return "the opponent's move " + std::to_string(move) + " is not met";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> flaw_in_pattern(const Rules& rules, const Lemma& lemma,
                                           const std::deque<Pattern>& earlier,
                                           const std::vector<Cells>& symmetries, Work& work) {
  return std::cmp_less_equal(rules.size(), SmallCellSet().size())
             ? flaw_with<SmallCellSet>(rules, lemma, earlier, symmetries, work)
             : flaw_with<CellSet>(rules, lemma, earlier, symmetries, work);
}

}  // namespace proof
