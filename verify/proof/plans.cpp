#include "verify/proof/plans.hpp"

#include <algorithm>
#include <bitset>

namespace proof {
namespace {

using CellSet = std::bitset<128>;

/// For each line that a side can still make, the empty cells that it needs.
using Needs = std::vector<CellSet>;

/// All that matters of a board.
struct Outlook {
  CellSet empty;
  Needs opponent;
  Needs player;
};

CellSet only(int cell) { return CellSet().set(cell); }
bool contains(const CellSet& whole, const CellSet& part) { return (part & ~whole).none(); }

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

void give(const CellSet& cells, Needs& taker, Needs& other, CellSet& empty) {
  for (CellSet& need : taker) need &= ~cells;
  std::erase_if(other, [&](const CellSet& need) { return (need & cells).any(); });
  empty &= ~cells;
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

/// Erdős and Selfridge: a need of n cells weighs 2^-n, and a move doubles the opponent's needs that
/// it is in. Once the sum is under 1 with the player to move, blocking the heaviest cell keeps it
/// so. A need that is met would weigh 1.
bool is_too_light(const Needs& needs, int cells) {
  constexpr std::size_t kDigits = 12;
  for (int move = 0; move < cells; ++move) {
    int sum = 0;
    for (const CellSet& need : needs) {
      sum += (need[move] ? 2 : 1) << (kDigits - std::min(need.count(), kDigits));
    }
    if (sum >= 1 << kDigits) return false;
  }
  return true;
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

bool is_met_by(Outlook here, int move, int answer, const Outlook& next) {
  give(only(move), here.opponent, here.player, here.empty);
  if (!here.empty[answer]) return false;
  give(only(answer), here.player, here.opponent, here.empty);
  return is_as_good(here, next);
}

/// The cells that are in every need, of either side, that `move` is in. If the opponent won by
/// `move`, it would win by such a cell too, with the two swapped in its strategy.
CellSet at_least_as_good_as(const Outlook& outlook, int move) {
  CellSet cells = outlook.empty;
  for (const Needs* needs : {&outlook.opponent, &outlook.player}) {
    for (const CellSet& need : *needs) cells &= need[move] ? need : cells;
  }
  return cells;
}

}  // namespace

std::optional<std::string> flaw_in_plans(const Rules& rules, char player, const Pattern& pattern,
                                         const Pairs& pairs, std::span<const Plan> plans) {
  Outlook here = outlook_of(rules, player, pattern, nullptr);
  // The player answers within a pair, so the opponent never gets both cells. For all other
  // purposes the opponent may as well have them.
  for (const auto& [one, other] : pairs) {
    const CellSet pair = only(one) | only(other);
    if (one == other || !contains(here.empty, pair))
      return "a pair is not two empty cells of its own";
    std::erase_if(here.opponent, [&](const CellSet& need) { return contains(need, pair); });
    give(pair, here.opponent, here.player, here.empty);
  }
  drop_redundant(here.opponent);
  drop_redundant(here.player);
  if (!here.opponent.empty() && here.opponent.front().count() < 2) {
    return "the opponent can make a line at once";
  }
  if (is_too_light(here.opponent, rules.size())) return std::nullopt;

  CellSet met;
  for (const CellSet& need : here.player) {
    if (need.count() == 1) met |= here.empty & ~need;
  }
  for (const Plan& plan : plans) {
    const Outlook next = outlook_of(rules, player, *plan.next, plan.image);
    for (int move = 0; move < rules.size(); ++move) {
      if (!here.empty[move] || met[move] || next.empty[move]) continue;
      met[move] = is_met_by(here, move, plan.answer, next);
    }
  }
  for (int move = 0; move < rules.size(); ++move) {
    if (here.empty[move] && (at_least_as_good_as(here, move) & met).none()) {
      return "the opponent's move " + std::to_string(move) + " is not met";
    }
  }
  return std::nullopt;
}

}  // namespace proof
