// Faults put into the search on purpose, which the self-check must catch.

#include <gmock/gmock.h>

#include <map>

#include "core/games/grid/grid_game.hpp"
#include "core/games/grid/knowledge.hpp"
#include "engine/backends/null_window.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/printing.hpp"
#include "verify/self_check/self_check.hpp"

namespace inarow::test {
namespace {

using OpenGrid = GridGame<std::uint64_t>;

enum class Fault { none, short_key, unsound_rule };

class FaultyKnowledge : public GridKnowledge<OpenGrid> {
 public:
  FaultyKnowledge(const Rules& rules, Fault fault) : GridKnowledge(rules), fault_(fault) {}

  /// Takes a position with a single safe move for one that cannot be won.
  std::optional<Ruling> expand(const Position& position, Score target, Children& children) const {
    if (fault_ == Fault::unsound_rule && count(position.safe_moves) == 1 && target > Score{0}) {
      return Ruling{false, NoLine::kName};
    }
    return GridKnowledge::expand(position, target, children);
  }

  /// Drops the cells after the first 32.
  void identify(const Position& position, Children& children, bool with_symmetry) const {
    GridKnowledge::identify(position, children, with_symmetry);
    for (int index = 0; fault_ == Fault::short_key && index < children.size; ++index) {
      const Key key = children.key(index);
      children.set_key(index, {key[0] & 0xffffffff, key[1] & 0xffffffff});
    }
  }

 private:
  Fault fault_;
};

/// Alpha-beta that stores each result as the exact score, though some are only bounds.
class BoundsAsExact final : public Backend {
 public:
  explicit BoundsAsExact(const Rules& rules) : game_(rules) {}

  Bounds bounds(const Board& /*board*/) const override { return {}; }
  Score next_target(Bounds known, int /*empty_cells*/) const override { return known.upper; }
  double table_fill() const override { return 0; }
  void clear() override {}

  Score search(const Board& board, Bounds window, Job& /*job*/) override {
    std::map<OpenGrid::Key, Score> table;
    return window.clamp(search(game_.position_of(board), window.lower, window.upper, table));
  }

 private:
  Score search(const OpenGrid::Position& position, Score alpha, Score beta,
               std::map<OpenGrid::Key, Score>& table) const {
    if (const auto score = game_.final_score(position)) return *score;
    if (const auto known = table.find(game_.key(position)); known != table.end())
      return known->second;
    Score best = -Score::infinity();
    for (const auto& child : game_.children(position)) {
      if (best < beta) best = std::max(best, -search(child, -beta, -std::max(alpha, best), table));
    }
    return table[game_.key(position)] = best;
  }

  OpenGrid game_;
};

std::vector<Mismatch> self_check(const char* game, std::string_view rung,
                                 const BackendFactory& factory) {
  std::vector<Mismatch> mismatches;
  run_self_check({.game = parse_game(game), .algorithm = rung, .make_backend = factory},
                 [&](const Findings& findings) {
                   const auto& more = findings.mismatches;
                   mismatches.insert(mismatches.end(), more.begin(), more.end());
                 });
  return mismatches;
}

std::vector<Mismatch> self_check(const char* game, Fault fault) {
  return self_check(game, "best", [&](const Setup& setup) {
    return make_null_window_backend(FaultyKnowledge(setup.rules, fault), setup);
  });
}

TEST(SelfCheck, PassesTheSameSearchWithoutAFault) {
  EXPECT_THAT(self_check("tictactoe", Fault::none), testing::IsEmpty());
  EXPECT_THAT(self_check("7x7,k=4,gravity", Fault::none), testing::IsEmpty());
}

TEST(SelfCheck, CatchesAWrongBoundType) {
  const auto mismatches = self_check("tictactoe", "table", [](const auto& setup) {
    return std::make_unique<BoundsAsExact>(setup.rules);
  });
  ASSERT_THAT(mismatches, testing::Not(testing::IsEmpty()));
  EXPECT_NE(mismatches[0].found, mismatches[0].expected);
  EXPECT_THAT(mismatches[0].command,
              testing::MatchesRegex("inarow solve --game tictactoe '.*' .*--algorithm table.*"));
}

TEST(SelfCheck, CatchesAKeyTooShort) {
  EXPECT_THAT(self_check("7x7,k=4,gravity", Fault::short_key), testing::Not(testing::IsEmpty()));
}

TEST(SelfCheck, CatchesAnUnsoundRule) {
  EXPECT_THAT(self_check("tictactoe", Fault::unsound_rule), testing::Not(testing::IsEmpty()));
}

TEST(Audit, CatchesAWrongScoreAndAWrongBestMove) {
  Case start = whole_game(Rules::tictactoe()).front();
  EXPECT_THAT(audit_cases({start}, Depth::deep, {}).mismatches, testing::IsEmpty());
  start.moves.front().bounds = Bounds::exactly({-1});
  EXPECT_THAT(audit_cases({start}, Depth::deep, {}).mismatches.at(0).quantity,
              testing::StartsWith("best move"));
  start.score = {1};
  EXPECT_EQ(audit_cases({start}, Depth::deep, {}).mismatches.at(0).expected, "1");
}

}  // namespace
}  // namespace inarow::test
