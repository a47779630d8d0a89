// What the verified checker's theorem cannot show: that its definitions are those of the games,
// and that it refuses no more than `check` does. Every test that calls `read_whole` adds to that.

#include <gmock/gmock.h>

#include <random>

#include "formats/answer.hpp"
#include "tests/support/overlines.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/proofs.hpp"

namespace inarow::test {
namespace {

/// Of each position's three claims, the referee's must be true and the others false.
void expect_definitions_agree(const Rules& rules, const std::vector<Case>& cases) {
  constexpr std::array<std::string_view, 3> kResults{"win", "draw", "loss"};
  std::string text = fmt::format("game {} {} {} {} {} {} {}\n", rules.width, rules.height,
                                 rules.depth, rules.k, rules.gravity ? "gravity" : "",
                                 rules.misere ? "misere" : "", rules.exact ? "exact" : "");
  for (const Case& each : cases) {
    const auto [cells, to_move] = referee_position(each.board);
    for (const std::string_view result : kResults)
      text += fmt::format("claim {} {} {}\n", cells, to_move, result);
  }
  const VerifiedRun run = run_verified("evaluate", text);
  const std::vector<std::string_view> verdicts = split(run.output);
  ASSERT_FALSE(cases.empty());
  ASSERT_EQ(verdicts.size(), kResults.size() * cases.size()) << run.output;
  auto verdict = verdicts.begin();
  for (const Case& each : cases) {
    for (const std::string_view result : kResults) {
      const bool is_true = result == result_name(Bounds::exactly(each.score));
      ASSERT_EQ(*verdict++, is_true ? "true" : "false") << describe(each.board) << ' ' << result;
    }
  }
}

class Verified : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_verified_programs()) GTEST_SKIP() << kNeedsLean;
  }
};

TEST_F(Verified, DefinitionsGiveTheRefereesValuesOnWholeGames) {
  for (const char* game :
       {"tictactoe", "3x3,k=3,misere", "4x3,k=3,gravity", "3x4,k=3,gravity,misere", "5x2,k=3,exact",
        "7x1,k=2,exact", "2x2x2,k=2", "2x2x2,k=2,misere", "3x2x2,k=3,gravity", "2x2,k=1"}) {
    const Rules rules = parse_game(game);
    for (const char first : {'x', 'o'}) expect_definitions_agree(rules, whole_game(rules, first));
  }
}

TEST_F(Verified, DefinitionsGiveTheRefereesValuesOnLargeBoards) {
  for (const char* game : {"connect4", "4x3x3,k=3,gravity", "3x3x3,k=3", "5x4x4,k=4", "7x6,k=4"}) {
    const Rules rules = parse_game(game);
    expect_definitions_agree(rules, random_cases(rules, 40, game[0] == '3' ? 12 : 7));
  }
  const Rules exact = parse_game("9x8,k=5,exact");
  expect_definitions_agree(exact, cases_with_overlines(exact, 200, 6));
}

/// Changes one number by one, or drops one word, in a random line of a strategy.
std::string slightly_damaged(std::string text, std::mt19937_64& random) {
  const std::size_t first = text.find("\nstrategy");
  const std::size_t digit =
      text.find_first_of("0123456789", first + random() % (text.size() - first));
  if (digit == text.npos) return text;
  if (random() % 2 == 0) {
    text[digit] = static_cast<char>(text[digit] ^ 1);
    return text;
  }
  const std::size_t word = text.rfind(' ', digit);
  return text.erase(word, text.find_first_of(" \n", digit) - word);
}

// These have attacks that pass, paired answers, plans through symmetries, sequences and follow-ups.
TEST_F(Verified, AgreesWithCheckOnSlightlyDamagedProofs) {
  std::mt19937_64 random(1);
  int accepted = 0;
  int refused = 0;
  for (const auto& [game, moves] : {std::pair{"8x8,k=5", "d4 a1 e5 a8 d5 d6"},
                                    {"gomoku,exact", "h8 a1 i9 j10"},
                                    {"7,6,5", "start"},
                                    {"5,4,4", "start"},
                                    {"6,5,4", "start"},
                                    {"4x4,k=4,gravity", "start"}}) {
    const std::string whole = proof_text(game, moves);
    for (int trial = 0; trial < 150 && !HasFailure(); ++trial)
      ++(flaw_in(slightly_damaged(whole, random)).empty() ? accepted : refused);
  }
  EXPECT_GT(accepted, 50);
  EXPECT_GT(refused, 450);
}

}  // namespace
}  // namespace inarow::test
