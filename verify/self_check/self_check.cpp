#include "verify/self_check/self_check.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "engine/perft.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

/// Between them they use every type of bitboard, every rule, and odd and even heights.
constexpr std::string_view kGames =
    "tictactoe 3x3,k=3,misere 4x3,k=3,gravity 3x4,k=3,gravity,misere 2x2x2,k=2 4x4,k=4 "
    "5x5,k=4,misere qubic 10x10,k=7 5x4,k=4,gravity connect4 6x7,k=4,gravity 9x5,k=4,gravity "
    "10x6,k=4,gravity 7x6,k=4,gravity,misere 12x8,k=5,gravity 4x4x2,k=4,gravity scorefour "
    "8x5,k=4,exact 20x20,k=7";

struct PublishedCount {
  std::string_view game;
  int plies;
  std::string_view quantity;
  std::uint64_t PositionCounts::*field;
  std::uint64_t value;
  std::string_view source;
};

constexpr std::array<PublishedCount, 8> kPublishedCounts{{
    {"tictactoe", 9, "positions", &PositionCounts::positions, 5'478, "OEIS A008907"},
    {"tictactoe", 9, "positions up to symmetry", &PositionCounts::up_to_symmetry, 765,
     "OEIS A008907"},
    {"tictactoe", 9, "finished positions", &PositionCounts::finished, 958, "OEIS A317576"},
    {"tictactoe", 9, "games", &PositionCounts::games, 255'168, "OEIS A061526"},
    {"4x4,k=4", 16, "positions", &PositionCounts::positions, 9'722'011, "public enumerations"},
    {"4x4,k=4", 16, "games", &PositionCounts::games, 15'038'733'958'272, "OEIS A061526"},
    {"5x4,k=4,gravity", 20, "positions", &PositionCounts::positions, 3'945'711, "John Tromp"},
    {"connect4", 9, "positions", &PositionCounts::positions, 819'420, "OEIS A212693"},
}};

bool is_small(const Rules& rules) {
  if (!rules.gravity) return rules.cells() <= 9;
  return std::pow(std::exp2(rules.height + 1) - 1, rules.width * rules.depth) <= 1e5;
}

/// What the referee, which prunes nothing, can search in a few milliseconds.
int empty_cells_for_referee(const Rules& rules) {
  const int most = !rules.gravity ? 8 : rules.width * rules.depth <= 9 ? 12 : 10;
  return std::min(most, rules.cells());
}

void append(std::vector<Case>& cases, const std::vector<Case>& more) {
  cases.insert(cases.end(), more.begin(), more.end());
}

class SelfCheck {
 public:
  SelfCheck(const AuditPlan& plan, const std::function<void(const Findings&)>& report)
      : plan_(plan), report_(report) {}

  void check(const Rules& rules) const {
    if (is_interrupted()) return;
    if (is_small(rules)) {
      std::vector<Case> cases = whole_game(rules, 'x');
      append(cases, whole_game(rules, 'o'));
      audit(cases, Depth::shallow, "all {} positions, whoever began, against the referee");
    } else {
      check_samples(rules);
    }
    check_counts(rules);
  }

 private:
  bool is_interrupted() const {
    return plan_.request.interrupt != nullptr && *plan_.request.interrupt;
  }

  void check_samples(const Rules& rules) const {
    constexpr int kRandomCases = 30;
    constexpr int kFewEmptyCells = 6;  // for minimax
    constexpr int kRandomGames = 6;
    for (int round = 0; round < plan_.rounds && !is_interrupted(); ++round) {
      const std::uint64_t seed = std::uint64_t{1} * plan_.seed << 20 | round;
      auto cases = random_cases(rules, kRandomCases, empty_cells_for_referee(rules), seed);
      append(cases, random_cases(rules, kRandomCases / 3, kFewEmptyCells, seed));
      audit(cases, Depth::shallow, "{} random positions against the referee");
      std::vector<Case> deep;
      for (int game = 0; game < kRandomGames; ++game) {
        append(deep, deep_cases(rules, seed * kRandomGames + game, plan_.request.interrupt));
      }
      audit(deep, Depth::deep, "{} deeper positions against the table rung");
    }
  }

  void audit(const std::vector<Case>& cases, Depth depth, std::string_view title) const {
    Findings findings = audit_cases(cases, depth, plan_);
    if (findings.checked + findings.unsolved == 0) return;
    findings.title = game_name(cases.front().board.rules()) + ": " +
                     fmt::format(fmt::runtime(title), with_commas(cases.size()));
    report_(findings);
  }

  void check_counts(const Rules& rules) const {
    Findings findings{game_name(rules) + ": published counts"};
    std::optional<PositionCounts> total;
    for (const PublishedCount& count : kPublishedCounts) {
      if (parse_game(count.game) != rules) continue;
      if (!total) total = counts_of(rules, count.plies);
      if (!total) return;
      ++findings.checked;
      if (*total.*count.field == count.value) continue;
      findings.mismatches.push_back(
          {Board(rules), std::string(count.quantity), std::string(count.source),
           std::to_string(count.value), std::to_string(*total.*count.field),
           fmt::format("inarow count --game {} --plies {}", count.game, count.plies)});
    }
    if (total) report_(findings);
  }

  /// Nothing after an interrupt.
  std::optional<PositionCounts> counts_of(const Rules& rules, int plies) const {
    Workers workers(plan_.threads);
    Job job({std::nullopt, plan_.request.interrupt});
    PositionCounts total;
    try {
      perft(rules, plies, spare_memory(), workers, job,
            [&](const PositionCounts& counts) { total += counts; });
    } catch (const Stopped&) {
      return std::nullopt;
    }
    return total;
  }

  const AuditPlan& plan_;
  const std::function<void(const Findings&)>& report_;
};

}  // namespace

void run_self_check(const AuditPlan& plan, const std::function<void(const Findings&)>& report) {
  const SelfCheck self(plan, report);
  if (plan.game) return self.check(*plan.game);
  for (const std::string_view game : split(kGames)) self.check(parse_game(game));
}

}  // namespace inarow
