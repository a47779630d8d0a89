#include <gmock/gmock.h>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"
#include "tests/support/printing.hpp"
#include "tests/support/proofs.hpp"
#include "verify/checker/attack.hpp"
#include "verify/checker/checker.hpp"

namespace inarow::test {
namespace {

/// The rule in docs/proofs.md, word for word and with no zones. X is to move.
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

proof::Attacks attacks_of(std::string_view text) {
  proof::Checker checker;
  read_whole(checker, text);
  return checker.take_attacks();
}

/// Compares verdicts with the rule, and tries the zones' promise.
class Zones : public testing::Test {
 protected:
  void expect_as_defined(const proof::Rules& rules, const proof::Attacks& attacks, int number,
                         const proof::Board& board) {
    proof::Work work;
    const auto zones = proof::Replay(rules, attacks, 'x', board, work).zones_of(number);
    ASSERT_EQ(zones.has_value(), attack_wins(rules, attacks, number, board)) << board;
    ++(zones ? wins_ : failures_);
    if (!zones) return;
    wins_by_pass_ += zones->outer.all() ? 1 : 0;
    for (int trial = 0; trial < 8; ++trial) {
      const proof::Board crowded = with_allowed_stones(rules, board, *zones);
      ASSERT_FALSE(rules.has_line(crowded, 'o')) << board << ' ' << crowded;
      ASSERT_TRUE(attack_wins(rules, attacks, number, crowded)) << board << ' ' << crowded;
    }
  }

  /// As many as can be, along a line that O can still make, where they threaten most.
  proof::Board with_allowed_stones(const proof::Rules& rules, proof::Board board,
                                   const proof::Zones& zones) {
    proof::CellSet added;
    for (int tries = 0; tries < 40 && added.count() < 3; ++tries) {
      proof::Cells line = any_of(rules.lines()).cells;
      if (std::ranges::any_of(line, [&](int cell) { return board[cell] == 'x'; })) continue;
      std::ranges::shuffle(line, random_);
      for (const int cell : line) {
        const proof::CellSet more = added | proof::only(cell);
        if (board[cell] != '.' || (more & zones.inner).any() || (more & zones.middle).count() > 1 ||
            (more & zones.outer).count() > 2 || more.count() > 3)
          continue;
        added = more;
        board[cell] = 'o';
      }
    }
    return board;
  }

  /// So many stones of one side on the empty cells of a random line.
  void add_stones_in_line(const proof::Rules& rules, proof::Board& board, char side, int stones) {
    proof::Cells line = any_of(rules.lines()).cells;
    std::ranges::shuffle(line, random_);
    for (const int cell : std::span(line).first(stones)) {
      if (board[cell] == '.') board[cell] = side;
    }
  }

  template <class List>
  const typename List::value_type& any_of(const List& list) {
    return list[random_() % list.size()];
  }

  std::mt19937_64 random_{1};
  int wins_ = 0;
  int wins_by_pass_ = 0;
  int failures_ = 0;
};

/// Attacks that a greedy player would hope for. They take no heed of O's threats, so many fail.
class HopefulAttacks {
 public:
  HopefulAttacks(const proof::Rules& rules, std::mt19937_64& random)
      : rules_(rules), random_(random) {}

  proof::Attacks attacks;

  /// Returns the number of a new attack, of so many moves and with so many that make no threat.
  int add(proof::Board board, int moves, int quiet_moves) {
    const int cell = promising_cell(board);
    board[cell] = 'x';
    const proof::CellSet threats = rules_.threats_of(board, 'x');
    for (int each = 0; each < rules_.size(); ++each) {
      if (threats[each]) board[each] = 'o';
    }
    proof::Replies replies;
    const int quiet_left = quiet_moves - (threats.any() ? 0 : 1);
    if (moves > 1 && threats.count() < 2 && quiet_left >= 0 && std::ranges::count(board, '.') > 0) {
      for (int count = threats.any() ? 2 : 4; count > 0; --count)
        replies.to_any_move.push_back(add(board, moves - 1, quiet_left));
    }
    attacks.push_back({cell, replies});
    return static_cast<int>(attacks.size());
  }

 private:
  int promising_cell(const proof::Board& board) {
    std::pair<std::uint64_t, int> best{0, 0};
    for (int cell = 0; cell < rules_.size(); ++cell) {
      if (board[cell] != '.') continue;
      std::uint64_t promise = 1;
      for (const proof::Line& line : rules_.lines_through(cell)) {
        std::uint64_t weight = 1;
        for (const int each : line.cells)
          weight *= board[each] == 'x' ? 5 : board[each] == '.' ? 1 : 0;
        promise += weight;
      }
      best = std::max(best, {promise * (2 + random_() % 4), cell});
    }
    return best.second;
  }

  const proof::Rules& rules_;
  std::mt19937_64& random_;
};

TEST_F(Zones, AgreeWithTheRuleOnBoardsWithCounterThreats_Slow) {
  for (const char* game : {"6x5,k=4", "6x6,k=4", "7x7,k=5", "3x3x3,k=3", "8x7,k=6", "6x6,k=3,exact",
                           "7x6,k=4,exact"}) {
    const proof::Rules rules(checker_game(parse_game(game)));
    const int k = rules.game().k;
    for (int round = 0; round < 6000 && !HasFailure(); ++round) {
      proof::Board board(rules.size(), '.');
      // O's lines lack from one cell to four, so that each zone has its part.
      for (int lines = 0; lines < k - 2; ++lines) {
        add_stones_in_line(rules, board, 'x',
                           std::max(1, k - 2 - static_cast<int>(random_() % 4 != 0)));
        add_stones_in_line(rules, board, 'o',
                           std::max(0, k - 1 - static_cast<int>((random_() % 8 + 2) / 3)));
      }
      if (rules.end_of(board) != proof::End::none) continue;
      HopefulAttacks hopeful(rules, random_);
      const int number = hopeful.add(board, 4, 2);
      expect_as_defined(rules, hopeful.attacks, number, board);
    }
  }
  EXPECT_GT(wins_, 2000);
  EXPECT_GT(wins_by_pass_, 300);
  EXPECT_GT(failures_, 2000);
}

// The attacks of a real proof are deeper. With stones strewn about, many just win or just fail.
TEST_F(Zones, AgreeWithTheRuleOnTheAttacksOfAProof_Slow) {
  const char* const opening = "d4 a1 e5 a8 d5 d6";
  const proof::Attacks attacks = attacks_of(proof_text("8x8,k=5", opening));
  const Board start = Notation{parse_game("8x8,k=5")}.parse(opening);
  const proof::Rules rules(checker_game(start.rules()));
  for (int round = 0; round < 4000 && !HasFailure(); ++round) {
    proof::Board board = referee_position(start).cells;
    for (int stones = 4 + static_cast<int>(random_() % 8); stones > 0; --stones) {
      char& cell = board[random_() % board.size()];
      if (cell == '.') cell = "xxo"[random_() % 3];
    }
    if (rules.end_of(board) != proof::End::none) continue;
    proof::Attacks more = attacks;
    const auto any_attack = [&] { return 1 + static_cast<int>(random_() % more.size()); };
    more.push_back(
        {static_cast<int>(random_() % board.size()), {{any_attack(), any_attack()}, {}}});
    expect_as_defined(rules, more, round % 4 == 0 ? static_cast<int>(more.size()) : any_attack(),
                      board);
  }
  EXPECT_GT(wins_, 100);
  EXPECT_GT(failures_, 100);
}

TEST(Attacks, ProveAnOpeningOfGomokuAndFailOnceDamaged_Slow) {
  const std::string text = proof_text("gomoku", "h8 a1 i9 j10");
  ASSERT_FALSE(attacks_of(text).empty());
  ASSERT_THAT(text, testing::HasSubstr(" x win\n"));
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
    EXPECT_THROW(attacks_of(damaged), proof::Flaw);
  }
}

}  // namespace
}  // namespace inarow::test
