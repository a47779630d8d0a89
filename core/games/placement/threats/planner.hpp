#pragma once

#include "core/games/placement/attack_plan.hpp"
#include "core/games/placement/threats/threat_game.hpp"
#include "core/search/proof_number.hpp"

namespace inarow {

/// Spells out a win by threats, depth first, asking the search only for the attacker's moves.
template <BitWord Word, class Stats>
class Planner {
  using Position = OpenPosition<Word>;

 public:
  Planner(const ThreatRules<Word>& rules, TableOfAttacks<Word>& table, Stats& stats)
      : map_(rules.map), game_(rules), search_(game_, table, stats) {}

  /// Nothing if no such win is found. Requires: the attacker is to move.
  std::optional<AttackPlan> plan_for(const Position& position) {
    CountedAttack<Word> counted;
    position.count_into(map_, counted);
    if (const Word wins = counted.attackers_threats(map_).cells; wins != 0)
      return {{{first_index(wins)}}};
    ForcingSearch<Word> forcing(map_);
    if (forcing.wins(counted.view(), kPatientSteps)) return fours_of(forcing);
    if (!search_.solve(position).succeeds) return std::nullopt;
    AttackPlan plan{{game_.winning_move()}};
    return answer_all(Position::after(counted, plan.move.cell), plan.next) ? std::optional(plan)
                                                                           : std::nullopt;
  }

 private:
  static constexpr int kPatientSteps = ForcingSearch<Word>::kPatientSteps;

  static AttackPlan fours_of(const ForcingSearch<Word>& forcing, int first = 0) {
    AttackPlan plan{{forcing.move(first)}};
    if (first + 1 < forcing.length()) plan.next.push_back(fours_of(forcing, first + 1));
    return plan;
  }

  bool answer_all(const Position& position, std::vector<AttackPlan>& plans) {
    CountedAttack<Word> counted;
    position.count_into(map_, counted);
    const Word fours = counted.attackers_threats(map_).cells;
    if (without_first(fours) != 0) return true;
    ForcingSearch<Word> forcing(map_);
    const auto keep = [&] { plans.push_back(fours_of(forcing)); };
    const auto moves = fours != 0 ? fours
                                  : forcing.defences(counted.view(), position.attack.empty(),
                                                     kPatientSteps, kPatientSteps, keep);
    for (Word rest = moves.value_or(0); rest != 0; rest = without_first(rest)) {
      auto plan = plan_for(Position::after(counted, first_index(rest)));
      if (!plan) return false;
      plan->against = Move{first_index(rest)};
      plans.push_back(std::move(*plan));
    }
    return moves.has_value();
  }

  const LineMap<Word>& map_;
  ThreatGame<Word> game_;
  ProofNumberSearch<ThreatGame<Word>, Stats> search_;
};

}  // namespace inarow
