// Every technique in every family's list, against the referee.

#include <gtest/gtest.h>

#include "engine/families.hpp"
#include "formats/game_spec.hpp"
#include "formats/refusal.hpp"
#include "tests/support/samples.hpp"

namespace inarow::test {
namespace {

class Techniques : public testing::TestWithParam<std::size_t> {
 protected:
  const Family& family_ = families()[GetParam()];

  Engine engine_for(const Rules& rules, const auto& is_on) const {
    std::vector<std::string_view> off;
    for (const TechniqueInfo& each : family_.techniques) {
      if (!is_on(each.name)) off.push_back(each.name);
    }
    return Engine(rules, {"best", 1, 32 << 10, off, family_.make_backend});
  }

  /// Returns how often `rule` settled a node, in a sample of the positions. One that `is_sought` is
  /// looked for in them all, until it is seen.
  static std::uint64_t expect_scores(Engine&& engine, const std::vector<Scored>& positions,
                                     std::string_view rule, bool is_sought = false) {
    std::uint64_t uses = 0;
    for (std::size_t index = 0; index < positions.size() && !HasFailure(); ++index) {
      const auto& [board, score] = positions[index];
      const Solution solution = engine.solve(
          board, {.detail = Detail::score, .profile = index % 64 == 0 || (is_sought && uses == 0)});
      EXPECT_EQ(solution.bounds, Bounds::exactly(score)) << rule << ' ' << describe(board);
      if (!solution.profile) continue;
      for (const PlyProfile& ply : solution.profile->plies) uses += ply.settled.count(rule);
    }
    return uses;
  }
};

/// Alone, no other rule can hide its fault. Left out, it shows that no other needs it.
TEST_P(Techniques, AgreeWithTheRefereeAloneAndLeftOut_Slow) {
  std::map<std::string_view, std::uint64_t> uses;
  for (const auto& [game, empty_cells] : family_.examples) {
    const Rules rules = parse_game(game);
    const std::vector<Scored> positions = unfinished_positions(rules, empty_cells, 5000);
    for (const TechniqueInfo& each : family_.techniques) {
      const auto is_it = [&](std::string_view name) { return name == each.name; };
      uses[each.name] +=
          expect_scores(engine_for(rules, is_it), positions, each.name, each.is_pruning_rule);
      const auto rulings =
          expect_scores(engine_for(rules, std::not_fn(is_it)), positions, each.name);
      // An exchange can end in a win by threats without that search.
      EXPECT_TRUE(rulings == 0 || each.name == "forcing") << each.name << " is not switched off";
    }
  }
  // One that borrows the list of a more general family may be too small for some of its rules.
  for (const Family& later : families().subspan(GetParam() + 1)) {
    if (later.techniques.data() == family_.techniques.data()) return;
  }
  for (const TechniqueInfo& each : family_.techniques) {
    EXPECT_EQ(uses[each.name] > 0, each.is_pruning_rule) << each.name;
  }
}

class WideTechniques : public Techniques {
 protected:
  /// Random play leaves a large board with threats or with no lines. So this fills it in a pattern
  /// that has none, and shuffles and partly empties one patch.
  static std::vector<Scored> below_patches(const Rules& rules) {
    referee::Referee judge(referee_game(rules));
    std::mt19937_64 random(1);
    std::vector<Scored> positions;
    for (int patches = 0; patches < 100;) {
      std::string cells;
      for (int cell = 0; cell < rules.cells(); ++cell)
        cells += "xo"[(cell % rules.width / 2 + cell / rules.width) % 2];
      const auto corner =
          random() % (rules.height - 3) * rules.width + random() % (rules.width - 4);
      const auto any = [&]() -> char& {
        return cells[corner + random() % 4 * rules.width + random() % 5];
      };
      for (int swaps = 0; swaps < 20; ++swaps) {
        char& one = any();
        std::swap(one, any());
      }
      for (int emptied = 0; emptied < 8;) {
        if (char& cell = any(); cell == "xo"[emptied % 2]) cell = '.', ++emptied;
      }
      const auto root = unless_refused([&] { return board_of(rules, {cells, 'x'}); });
      if (!root || root->is_finished()) continue;
      ++patches;
      for (const auto& position : judge.all_positions({cells, 'x'})) {
        if (std::ranges::count(position.cells, '.') > 5 && !judge.is_finished(position))
          positions.push_back({board_of(rules, position), {judge.score(position)}});
      }
    }
    return positions;
  }
};

TEST_P(WideTechniques, AgreeWithTheReferee_Slow) {
  std::map<std::string_view, std::uint64_t> uses;
  for (const char* game : {"13x10,k=4", "16x16,k=4", "15x16,k=5"}) {
    const Rules rules = parse_game(game);
    const std::vector<Scored> positions = below_patches(rules);
    for (const std::string_view rule : {"forcing", "counter_forcing", "reply_pairing"}) {
      const auto is_it = [&](std::string_view name) { return name == rule; };
      uses[rule] += expect_scores(engine_for(rules, is_it), positions, rule, true);
    }
  }
  for (const auto& [rule, times] : uses) EXPECT_GT(times, 0) << rule;
}

TEST_P(Techniques, AllTogetherConformOnEveryRung) {
  for (const auto& [game, empty_cells] : family_.examples) {
    const auto cases = random_cases(parse_game(game), 20, std::min(empty_cells + 5, 8));
    const Findings findings =
        audit_cases(cases, Depth::shallow, {.make_backend = family_.make_backend});
    EXPECT_TRUE(findings.mismatches.empty() && findings.checked > 0) << game;
  }
}

INSTANTIATE_TEST_SUITE_P(Placement, WideTechniques,
                         testing::Values(std::ranges::find(families(), "placement", &Family::name) -
                                         families().begin()));
INSTANTIATE_TEST_SUITE_P(Families, Techniques, testing::Range<std::size_t>(0, families().size()),
                         [](const auto& each) { return std::string(families()[each.param].name); });

}  // namespace
}  // namespace inarow::test
