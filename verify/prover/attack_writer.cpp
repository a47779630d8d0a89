#include "verify/prover/attack_writer.hpp"

#include <fmt/format.h>

#include "core/contradiction.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow {
namespace {

std::string text_of(const proof::Replies& replies) {
  std::string text;
  for (const int attack : replies.to_any_move) text += fmt::format(" @{}", attack);
  for (const auto& [move, attack] : replies.listed) text += fmt::format(" {}:@{}", move, attack);
  return text;
}

}  // namespace

int AttackWriter::number_of(const AttackPlan& plan) {
  proof::Replies replies;
  for (const AttackPlan& next : plan.next) {
    const int number = number_of(next);
    if (next.against) {
      replies.listed.emplace_back(next.against->cell, number);
    } else {
      replies.to_any_move.push_back(number);
    }
  }
  const std::string text = fmt::format("attack {}{}", plan.move.cell, text_of(replies));
  const auto [known, is_new] = numbers_.try_emplace(text, attacks_.size() + 1);
  if (is_new) {
    attacks_.push_back({plan.move.cell, replies});
    write_(text);
  }
  return known->second;
}

/// One that has served before, or else a new one.
std::optional<int> AttackWriter::find_attack(const Board& board, bool after_pass,
                                             proof::Replay& replay, std::vector<int>& served) {
  constexpr std::size_t kMostKept = 8;
  const auto wins = [&](int attack) { return replay.zones_of(attack).has_value(); };
  if (const auto known = std::ranges::find_if(served, wins); known != served.end()) return *known;
  const auto plan = source_.plan_attack(board, after_pass, job_);
  if (!plan) return std::nullopt;
  if (served.size() == kMostKept) served.pop_back();
  served.push_back(number_of(*plan));
  if (!wins(served.back())) throw Contradiction("in spelling out an attack");
  return served.back();
}

AttackWriter::Coverage AttackWriter::cover(const Board& board) {
  const char player = letter_of(opponent_of(board.to_move()));
  proof::Board cells = referee_position(board).cells;
  proof::Work work([&] { job_.check(); });
  proof::Replay passed(rules_, attacks_, player, cells, work);
  std::ranges::replace(cells, proof::opponent_of(player), '.');
  auto& served = served_[cells];
  proof::Replies replies;
  proof::CellSet open = passed.unmet({}, ~proof::CellSet());
  std::vector<int> tried;
  // An attack that wins after one move also meets those outside its zone.
  const auto adopt = [&](int attack) {
    tried.push_back(attack);
    const auto zones = passed.zones_of(attack);
    if (!zones || (open & ~zones->inner).none()) return;
    replies.to_any_move.push_back(attack);
    open &= zones->inner;
  };
  if (open.count() > 1) {
    if (const auto attack = find_attack(board, true, passed, served[-1])) adopt(*attack);
  }

  std::vector<Move> unmet;
  for (const Move move : board.moves()) {
    if (!open[move.cell] || board.after(move).is_finished()) continue;
    const Board next = board.after(move);
    proof::Replay replay(rules_, attacks_, player, referee_position(next).cells, work);
    const auto wins = [&](int attack) { return replay.zones_of(attack).has_value(); };
    if (const auto known = std::ranges::find_if(tried, wins); known != tried.end()) {
      replies.listed.emplace_back(move.cell, *known);
    } else if (const auto attack = find_attack(next, false, replay, served[move.cell])) {
      replies.listed.emplace_back(move.cell, *attack);
      adopt(*attack);
    } else {
      unmet.push_back(move);
    }
  }
  std::erase_if(replies.listed, [&](const auto& each) { return !open[each.first]; });
  std::erase_if(unmet, [&](Move move) { return !open[move.cell]; });
  return {text_of(replies), unmet};
}

}  // namespace inarow
