#include "verify/proof/plans.hpp"

#include <algorithm>

namespace proof {
namespace {

constexpr int kDigits = 12;
constexpr int kWhole = 1 << kDigits;

[[gnu::always_inline]] inline bool contains(const CellSet& whole, const CellSet& part) {
  return (part & ~whole).none();
}

bool contains_one_of(const CellSet& whole, const Needs& parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const CellSet& part) { return contains(whole, part); });
}

Needs needs_of(const Rules& rules, const Board& board, char side) {
  Needs needs;
  for (const Cells& line : rules.lines()) {
    CellSet need;
    bool is_live = true;
    for (const int cell : line) {
      need[cell] = board[cell] == '.';
      is_live = is_live && (board[cell] == '.' || board[cell] == side);
    }
    if (is_live) needs.push_back(need);
  }
  return needs;
}

/// A need that contains another is never met before that one.
void drop_redundant(Needs& needs) {
  std::stable_sort(needs.begin(), needs.end(),
                   [](const CellSet& a, const CellSet& b) { return a.count() < b.count(); });
  Needs kept;
  for (const CellSet& need : needs) {
    if (!contains_one_of(need, kept)) kept.push_back(need);
  }
  needs = kept;
}

/// Whether the player can play `here` as if it were `there`, and pass over moves on other cells.
/// The opponent cannot then make a line here before making one there, nor the player there before
/// making one here.
bool is_as_good(const Outlook& here, const Outlook& there) {
  const auto each_contains_one = [](const Needs& wholes, const Needs& parts) {
    return std::all_of(wholes.begin(), wholes.end(),
                       [&](const CellSet& whole) { return contains_one_of(whole, parts); });
  };
  return contains(here.empty, there.empty) && each_contains_one(here.opponent, there.opponent) &&
         each_contains_one(there.player, here.player);
}

}  // namespace

Outlook outlook_of(const Rules& rules, char player, const Pattern& pattern, const Cells* image) {
  Board board = pattern.board;
  Outlook outlook;
  for (int cell = 0; cell < rules.size(); ++cell) {
    if (image != nullptr) board[cell] = pattern.board[(*image)[cell]];
    outlook.empty[cell] = board[cell] == '.';
  }
  outlook.opponent = needs_of(rules, board, opponent_of(player));
  if (pattern.uses_own_lines) outlook.player = needs_of(rules, board, player);
  return outlook;
}

void Outlook::give(const CellSet& cells, bool is_to_player) {
  for (CellSet& need : is_to_player ? player : opponent) need &= ~cells;
  std::erase_if(is_to_player ? opponent : player,
                [&](const CellSet& need) { return (need & cells).any(); });
  empty &= ~cells;
}

// The player answers within a pair, so the opponent never gets both cells. For all other purposes
// the opponent may as well have them.
bool Outlook::rely_on(const Pairs& pairs) {
  for (const auto& [one, other] : pairs) {
    const CellSet pair = only(one) | only(other);
    if (one == other || !contains(empty, pair)) return false;
    std::erase_if(opponent, [&](const CellSet& need) { return contains(need, pair); });
    give(pair, false);
  }
  drop_redundant(opponent);
  drop_redundant(player);
  return true;
}

int Outlook::weight_on(const CellSet& cells) const {
  int sum = 0;
  for (const CellSet& need : opponent) {
    if (contains(need, cells)) sum += kWhole >> std::min<std::size_t>(need.count(), kDigits);
  }
  return sum;
}

// Erdős and Selfridge: a move doubles the opponent's needs that it is in. Once their weight is
// under a whole with the player to move, blocking the heaviest cell keeps it so. A need that is met
// would weigh a whole.
bool Outlook::is_too_light(int cells) const {
  const int all = weight_on({});
  for (int move = 0; move < cells; ++move) {
    if (all >= kWhole || all + weight_on(only(move)) >= kWhole) return false;
  }
  return true;
}

bool Outlook::is_met_by(int move, int answer, const Outlook& next) const {
  if (!empty[move] || next.empty[move] || !empty[answer] || answer == move) return false;
  Outlook after = *this;
  after.give(only(move), false);
  after.give(only(answer), true);
  return is_as_good(after, next);
}

// Any two cells of a group block the needs that contain it. So a move on a paired cell is avoided
// by pairing the third cell in its place, and the same again if that was paired too.
CellSet Outlook::moves_met_by(const PairedAnswer& paired) const {
  CellSet avoided = empty & ~only(paired.answer);
  Needs blocks{only(paired.answer)};
  for (const Cells& group : paired.groups) {
    if (group[0] == group[1] || !avoided[group[0]] || !avoided[group[1]]) return {};
    avoided.reset(group[0]).reset(group[1]);
    blocks.push_back(only(group[0]) | only(group[1]) | only(group.back()));
  }
  for (const Cells& group : paired.groups) {
    if (group.size() == 2) continue;
    if (!avoided[group[2]]) return {};
    avoided.set(group[0]).set(group[1]);
  }
  const auto is_blocked = [&](const CellSet& need) { return contains_one_of(need, blocks); };
  return std::ranges::all_of(opponent, is_blocked) ? avoided : CellSet();
}

Pairs PairedAnswer::pairs_without(int move) const {
  Pairs pairs;
  for (std::size_t left = groups.size(); left > 0; --left) {
    const Cells& group = groups[left - 1];
    auto& [one, other] = pairs.emplace_back(group[0], group[1]);
    if (one == move || other == move) move = (one == move ? one : other) = group[2];
  }
  return pairs;
}

// If the opponent won by `move`, it would win by such a cell too, with the two swapped in its
// strategy.
CellSet Outlook::at_least_as_good_as(int move) const {
  CellSet cells = empty;
  for (const Needs* needs : {&opponent, &player}) {
    for (const CellSet& need : *needs) cells &= need[move] ? need : cells;
  }
  return cells;
}

std::optional<std::string> flaw_in_plans(const Rules& rules, char player, const Pattern& pattern,
                                         const Pairs& pairs, std::span<const PairedAnswer> answers,
                                         std::span<const Plan> plans, Work& work) {
  Outlook here = outlook_of(rules, player, pattern, nullptr);
  if (!here.rely_on(pairs)) return "a pair is not two empty cells of its own";
  if (!here.opponent.empty() && here.opponent.front().count() < 2) {
    return "the opponent can make a line at once";
  }
  if (here.is_too_light(rules.size())) return std::nullopt;

  CellSet met;
  for (const CellSet& need : here.player) {
    if (need.count() == 1) met |= here.empty & ~need;
  }
  for (const PairedAnswer& paired : answers) met |= here.moves_met_by(paired);
  for (const Plan& plan : plans) {
    const Outlook next = outlook_of(rules, player, *plan.next, plan.image);
    for (int move = 0; move < rules.size(); ++move) {
      if (met[move] || !here.empty[move] || next.empty[move]) continue;
      work.spend((here.opponent.size() + 1) * (next.opponent.size() + 1) +
                 here.player.size() * next.player.size());
      met[move] = here.is_met_by(move, plan.answer, next);
    }
  }
  for (int move = 0; move < rules.size(); ++move) {
    if (here.empty[move] && (here.at_least_as_good_as(move) & met).none()) {
      return "the opponent's move " + std::to_string(move) + " is not met";
    }
  }
  return std::nullopt;
}

}  // namespace proof
