#include "verify/proof/attacks.hpp"

#include <gmock/gmock.h>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "formats/text.hpp"
#include "tests/support/printing.hpp"
#include "verify/proof/checker.hpp"
#include "verify/proof/prover.hpp"

namespace inarow::test {
namespace {

/// The definition in docs/proofs.md, word for word and with no zones. X is to move.
bool attack_wins(const proof::Rules& rules, const proof::Attacks& attacks, int number,
                 proof::Board board) {
  const auto& [cell, replies] = attacks[number - 1];
  if (board[cell] != '.') return false;
  board[cell] = 'x';
  if (const proof::End end = rules.end_after(board, cell); end != proof::End::none)
    return end == proof::End::x_wins;
  proof::Cells threats;
  for (int each = 0; each < rules.size(); ++each) {
    proof::Board after = board;
    after[each] = 'x';
    if (board[each] == '.' && rules.end_after(after, each) == proof::End::x_wins)
      threats.push_back(each);
  }
  for (int move = 0; move < rules.size(); ++move) {
    if (board[move] != '.') continue;
    proof::Board after = board;
    after[move] = 'o';
    if (rules.end_after(after, move) != proof::End::none) return false;
    const auto wins = [&](int next) { return attack_wins(rules, attacks, next, after); };
    if (std::ranges::count(threats, move) == std::ssize(threats) &&
        std::ranges::none_of(replies.to(move), wins))
      return false;
  }
  return true;
}

std::string proof_of(const char* game, const char* moves) {
  const Board board = Notation{parse_game(game)}.parse(moves);
  Engine solver(board.rules(), {.threads = 1, .memory = 32 << 20});
  std::string text;
  ProofSummary summary;
  write_proof(
      solver, board, {}, [&](std::string_view piece) { text += piece; }, summary);
  return text;
}

proof::Checker checked(std::string_view text) {
  proof::Checker checker;
  for (const std::string_view line : split(text, "\n")) checker.read(line);
  checker.finish();
  return checker;
}

// The attacks of a real proof are played on boards with stones strewn about, where many just win or
// just fail. Some are also named as usual replies, which makes zones of the higher orders count.
TEST(Attacks, AreReplayedAsTheyAreDefined_Slow) {
  const proof::Checker checker = checked(proof_of("8x8,k=5", "d4 a1 e5 a8 d5 d6"));
  const proof::Rules rules(checker.claim()->game);
  const proof::Attacks& attacks = checker.attacks();
  std::mt19937_64 random(1);
  std::array<int, 2> verdicts{};
  for (int round = 0; round < 4000; ++round) {
    proof::Board board = checker.claim()->position.cells;
    for (int stones = 4 + static_cast<int>(random() % 8); stones > 0; --stones) {
      char& cell = board[random() % board.size()];
      if (cell == '.') cell = "xxo"[random() % 3];
    }
    if (rules.has_line(board, 'x') || rules.has_line(board, 'o')) continue;
    proof::Attacks more = attacks;
    const auto any_attack = [&] { return 1 + static_cast<int>(random() % more.size()); };
    more.push_back({static_cast<int>(random() % board.size()), {{any_attack(), any_attack()}, {}}});
    const int number = round % 4 == 0 ? static_cast<int>(more.size()) : any_attack();
    proof::Work work;
    const auto zone = proof::Replay(rules, more, 'x', board, work).zone_of(number);
    ASSERT_EQ(zone.has_value(), attack_wins(rules, more, number, board)) << board << ' ' << number;
    ++verdicts[zone ? 1 : 0];
    for (int cell = 0; zone && cell < rules.size(); ++cell) {
      if ((*zone)[cell] || board[cell] != '.') continue;
      proof::Board crowded = board;
      crowded[cell] = 'o';
      ASSERT_TRUE(proof::Replay(rules, more, 'x', crowded, work).zone_of(number))
          << crowded << ' ' << number;
    }
  }
  EXPECT_THAT(verdicts, testing::Each(testing::Gt(100)));
}

TEST(Attacks, ProveAnOpeningOfGomokuAndFailOnceDamaged_Slow) {
  const std::string text = proof_of("gomoku", "h8 a1 i9 j10");
  ASSERT_EQ(checked(text).claim()->result, "win");
  const auto with = [&](std::string_view old, std::string_view replacement) {
    std::string damaged = text;
    return damaged.replace(damaged.find(old), old.size(), replacement);
  };
  const std::size_t replies = text.rfind(" answers");
  const std::string last_lemma = text.substr(replies, text.find('\n', replies) - replies);
  for (const std::string& damaged :
       {with("proof 3", "proof 2"), with("15 15 1 5", "15 15 1 6"), with("1 5\n", "1 5 misere\n"),
        with(" x win", " o win"), with("\nattack ", "\nattack 0 @1\nattack "),
        with("\nattack ", "\nattack 225\nattack "), with("\nattack ", "\nattack\nattack "),
        with("\nattack ", "\nattack 0\nattack "), with(last_lemma, " answers"),
        with(last_lemma, " answers @1"), with(last_lemma, " answers @999999")}) {
    EXPECT_THROW(checked(damaged), proof::Flaw);
  }
}

}  // namespace
}  // namespace inarow::test
