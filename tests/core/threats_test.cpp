// The search for threats claims only wins, and zones for some. Both are put to other solvers.

#include <gmock/gmock.h>

#include "core/games/placement/threats/quiet_move_game.hpp"
#include "core/search/stats.hpp"
#include "formats/game_spec.hpp"
#include "tests/support/overlines.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/samples.hpp"

namespace inarow::test {
namespace {

template <BitWord Word>
class ThreatTrial {
 public:
  explicit ThreatTrial(const Rules& rules) : rules_(rules, 1 << 12) {}

  /// Whether it shows a win for the side to move, or for the other.
  bool wins(const Board& board, bool for_mover) {
    const QuietMoveGame game(rules_, table_, stats_);
    const auto attack = AttackPosition<Word>::of(board, {for_mover ? 1 : 0});
    const auto succeeds = stats_.try_within(
        3000, [&] { return ProofNumberSearch(game, table_, stats_).solve({attack}).succeeds; });
    move = game.winning_move();
    return succeeds == for_mover;
  }

  /// Of a win by threats alone, were the side to move to take this cell, or with none to pass.
  std::optional<Word> zone_after(const Board& board, Word cell) {
    const ThreatGame<Word> game(rules_);
    ProofNumberSearch search(game, table_, stats_);
    const auto attack = AttackPosition<Word>::of(board, {0}).after(cell);
    const auto wins = stats_.try_within(3000, [&] { return search.solve({attack}).succeeds; });
    return wins.value_or(false) ? std::optional(search.payload()) : std::nullopt;
  }

  int move = 0;

 private:
  ThreatRules<Word> rules_;
  TableOfAttacks<Word> table_{1 << 20};
  Job job_;
  NodeCounter stats_{job_};
};

/// Returns the number of claims.
template <BitWord Word>
int expect_true_claims(const Rules& rules, const std::vector<Case>& cases) {
  ThreatTrial<Word> trial(rules);
  int claims = 0;
  for (const Case& each : cases) {
    if (each.board.is_finished()) continue;
    const bool wins = trial.wins(each.board, true);
    const int move = trial.move;
    const bool loses = trial.wins(each.board, false);
    const auto zone = trial.zone_after(each.board, 0);
    EXPECT_TRUE(!loses || each.score < Score{0}) << describe(each.board);
    for (const auto& [played, bounds] : each.moves) {
      EXPECT_TRUE(!wins || move != played.cell || bounds.lower > Score{0}) << describe(each.board);
      EXPECT_TRUE(!zone || has_cell(*zone, played.cell) || bounds.upper < Score{0})
          << describe(each.board) << " and the zone without " << played.cell;
    }
    claims += (wins ? 1 : 0) + (loses ? 1 : 0) + (zone ? 1 : 0);
  }
  return claims;
}

TEST(ThreatSearch, AgreesWithTheRefereeOnWholeGames_Slow) {
  for (const char* game : {"tictactoe", "5x2,k=3", "4x3,k=3", "5x2,k=3,exact"}) {
    const Rules rules = parse_game(game);
    EXPECT_GT(expect_true_claims<std::uint64_t>(rules, whole_game(rules)), 1000) << game;
  }
}

TEST(ThreatSearch, AgreesWithTheRefereeLateInLargeGames_Slow) {
  for (const char* game : {"13x10,k=5", "gomoku", "16x16,k=6", "6x6x6,k=5"}) {
    const Rules rules = parse_game(game);
    EXPECT_GT(expect_true_claims<Uint256>(rules, random_cases(rules, 25, 8)), 0) << game;
  }
}

TEST(ThreatSearch, AgreesWithTheRefereeInTheWidestWord_Slow) {
  const Rules rules = parse_game("20x20,k=6");
  EXPECT_GT(expect_true_claims<Uint512>(rules, random_cases(rules, 10, 7)), 0);
}

TEST(ThreatSearch, UnderExactAWinStandsWithoutAnyStoneOutsideItsZone_Slow) {
  for (const char* game : {"7x3,k=3,exact", "7x6,k=4,exact", "8x8,k=5,exact"}) {
    const Rules rules = parse_game(game);
    const auto cases = cases_with_overlines(rules, is_thorough() ? 30'000 : 1500, 8);
    EXPECT_GT(expect_true_claims<std::uint64_t>(rules, cases), 100) << game;
    ThreatTrial<std::uint64_t> trial(rules);
    int needed = 0;
    for (const Case& each : cases) {
      for (const Move move : each.board.moves()) {
        if (each.board.after(move).is_finished()) continue;
        const auto zone = trial.zone_after(each.board, bit<std::uint64_t>(move.cell));
        needed += zone && has_cell(*zone, move.cell) ? 1 : 0;
        if (!zone || has_cell(*zone, move.cell) || each.board.plies_to_end(each.score) == 1)
          continue;
        for (const auto& [other, bounds] : each.moves) {
          ASSERT_TRUE(has_cell(*zone, other.cell) || bounds.upper < Score{0})
              << describe(each.board) << ": " << other.cell << " in place of " << move.cell;
        }
      }
    }
    EXPECT_GT(needed, 0) << game;
  }
}

// Late positions have no room for quiet moves or zones, so these are scored by the full search.
TEST(ThreatSearch, AgreesWithTheFullSearchInMiddleGames_Slow) {
  for (const auto [game, empty_cells] :
       {Sample{"6x5,k=4", 20}, {"7x7,k=5", 30}, {"8x8,k=5", 36}, {"7x5,k=4,exact", 18}}) {
    const Rules rules = parse_game(game);
    Engine full(rules, {.threads = 1, .memory = 16 << 20, .switched_off = {{"threats"}}});
    std::mt19937_64 random(1);
    std::vector<Case> cases;
    for (int round = 0; round < (is_thorough() ? 1000 : 100); ++round) {
      const Board board =
          board_after(rules, careful_random_play(rules, rules.cells() - empty_cells, random));
      const Solution truth = full.analyze(board, {.weak = true});
      cases.push_back({board, truth.bounds.lower, truth.moves});
    }
    EXPECT_GT(expect_true_claims<std::uint64_t>(rules, cases), 20) << game;
  }
}

template <int kLacking>
void expect_counted(const LineMap<Uint256>& map, const LineCounts<Uint256>& counts, Uint256 usable,
                    Uint256 empty) {
  std::vector<Uint256> counted;
  counts.for_lines<kLacking>(map, map.every_line(), [&](Uint256 line) { counted.push_back(line); });
  std::vector<Uint256> lines = map.all();
  std::erase_if(lines, [&](Uint256 line) {
    return (line & ~usable) != 0 || count(line & empty) != kLacking;
  });
  EXPECT_TRUE(counted == lines) << kLacking;
  if constexpr (kLacking > 1) expect_counted<kLacking - 1>(map, counts, usable, empty);
}

TEST(LineCounts, FollowAGameAsCountingAfreshDoes) {
  std::mt19937_64 random(1);
  for (const char* game : {"gomoku", "16x16,k=7", "6x6x6,k=4", "1x256,k=3"}) {
    const Rules rules = parse_game(game);
    const LineMap<Uint256> map(rules);
    CountedAttack<Uint256> counted;
    counted.set_to(map, AttackPosition<Uint256>::of(Board(rules), {1}));
    for (const Move move : careful_random_play(rules, 12, random)) {
      OpenPosition<Uint256>::after(counted, move.cell).count_into(map, counted);
      CountedAttack<Uint256> afresh;
      afresh.set_to(map, counted.attack);
      for (const auto& [attack, attacking, defending] : {counted.view(), afresh.view()}) {
        expect_counted<7>(map, attacking, attack.attacker, attack.empty());
        expect_counted<7>(map, defending, attack.defender, attack.empty());
      }
    }
  }
}

template <class Word>
class WideWords : public testing::Test {};
using BothWideWords = testing::Types<Uint256, Uint512>;
TYPED_TEST_SUITE(WideWords, BothWideWords, );

TYPED_TEST(WideWords, CountAndShiftAcrossTheirLimbs) {
  using Word = TypeParam;
  constexpr int kBits = 8 * sizeof(Word);
  for (int cell = 0; cell < kBits; ++cell) {
    const Word from_here = ~Word{0} << cell;
    EXPECT_EQ(std::pair(count(from_here), first_index(from_here)), std::pair(kBits - cell, cell));
    EXPECT_TRUE(without_first(from_here) == (from_here << 1) &&
                (from_here >> cell) == (~Word{0} >> cell));
    EXPECT_TRUE(has_cell(from_here, cell) && bit<Word>(cell) > (bit<Word>(cell) >> 1));
  }
}

}  // namespace
}  // namespace inarow::test
