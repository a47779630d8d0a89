// Proofs of version 4: under `exact`, and on boards of over 256 cells.

#include <gmock/gmock.h>

#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "tests/support/overlines.hpp"
#include "tests/support/proofs.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

std::string under_exact(std::string text) {
  const std::size_t version = text.find('\n') - 1;
  text[version] = '4';
  return text.insert(text.find('\n', version + 2), " exact");
}

TEST(ExactProofs, HoldAndSayWhatTheRefereeSays_Slow) {
  for (const char* game : {"7x3,k=3,exact", "7x6,k=4,exact", "9x8,k=5,exact"}) {
    const Rules rules = parse_game(game);
    Engine solver(rules, {.threads = 1, .memory = 1 << 20});
    for (const Case& each : cases_with_overlines(rules, 400, 8)) {
      const std::string text = proof_text(solver, each.board);
      ASSERT_EQ(flaw_in(text), "") << text;
      const std::string_view result = result_name(Bounds::exactly(each.score));
      ASSERT_THAT(text,
                  HasSubstr(fmt::format(" {} {}\n", letter_of(each.board.to_move()), result)));
    }
  }
}

TEST(ExactProofs, OfOpeningsAndOfAnEmptyBoardHold_Slow) {
  for (const auto& [game, moves] : {std::pair{"gomoku,exact", "h8 a1 i9 j10"},
                                    {"20x20,k=5", "s19 a1 r18 a3 r17"},
                                    {"20x20,k=5,exact", "k11 a1 l12 m13"},
                                    {"7x6,k=5,exact", "start"},
                                    {"20x20,k=20", "start"}}) {
    const std::string text = proof_text(game, moves);
    EXPECT_THAT(text, testing::StartsWith("inarow-proof 4\n"));
    EXPECT_EQ(flaw_in(text), "") << game;
    EXPECT_NE(flaw_in(replace_all(text, "proof 4", "proof 3")), "") << game;
  }
}

/// Whatever proofs of free style are accepted under `exact` must be true there too.
TEST(ExactProofs, OfFreeStyleAreRefusedOrStillTrue_Slow) {
  for (const char* game : {"7x3,k=3,exact", "7x6,k=4,exact", "9x8,k=5,exact"}) {
    const Rules exact = parse_game(game);
    const Rules free_style{exact.width, exact.height, 1, exact.k};
    Engine solver(free_style, {.threads = 1, .memory = 1 << 20});
    int refused = 0;
    for (const Case& each : cases_with_overlines(exact, 1000, 7)) {
      const auto board =
          unless_refused([&] { return board_of(free_style, referee_position(each.board)); });
      if (!board) continue;
      const bool holds = flaw_in(under_exact(proof_text(solver, *board))).empty();
      refused += holds ? 0 : 1;
      const Outcome claimed = solver.solve(*board, {.weak = true}).bounds.lower.outcome();
      ASSERT_TRUE(!holds || claimed == each.score.outcome()) << describe(each.board);
    }
    EXPECT_GT(refused, 50) << game;
  }
}

TEST(ExactProofs, DoNotRelyOnAnOverline) {
  // X's only win is by d1, and then by e1 or d5. But e1 makes six.
  const std::string text = proof_text("gomoku", "a1 d6 b1 h8 c1 h10 f1 h12 d2 j8 d3 j10 d4 j12");
  EXPECT_EQ(flaw_in(text), "");
  EXPECT_THAT(flaw_in(under_exact(text)), HasSubstr("after the opponent's move"));
}

TEST(ExactProofs, HaveNoLemmaThatCountsAnyLineOfThePlayers) {
  const std::string start = "inarow-proof 4\ngame 7 1 1 2 exact\nclaim xxxo.o. o loss\n";
  EXPECT_THAT(flaw_in(start + "strategy x wins\nxxxo.o. follow-up"), HasSubstr("under exact"));
  EXPECT_THAT(flaw_in(start + "strategy x wins\nxxxo.o. defends"), HasSubstr("under exact"));
  EXPECT_THAT(flaw_in("inarow-proof 4\ngame 7 6 1 4 gravity exact"), HasSubstr("flat boards"));
}

}  // namespace
}  // namespace inarow::test
