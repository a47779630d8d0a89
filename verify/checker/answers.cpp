#include "answers.hpp"

#include <algorithm>

#include "attack.hpp"

namespace proof {

void Strategy::check_move(Board board, int cell) const {
  require(rules.is_playable(board, cell), "the player's move is illegal");
  board[cell] = goal.player;
  require(is_settled(board, rules.end_after(board, cell)),
          "the player's move leads neither to the goal nor to an earlier lemma");
}

void check_answers(const Strategy& strategy, const Lemma& lemma, const Attacks& attacks,
                   Work& work) {
  const Rules& rules = strategy.rules;
  const char player = strategy.goal.player;
  Board board = lemma.board;

  // The moves that have no answer of their own, and that no attack meets.
  CellSet unmet;
  for (int move = 0; move < rules.size(); ++move) unmet[move] = lemma.answer_to(move) == kNoCell;
  if (lemma.takes_attacks)
    unmet = Replay(rules, attacks, player, board, work).unmet(lemma.replies, unmet);

  const auto wins = [&](const Cells& sequence) {
    work.spend(2 * sequence.size() * rules.lines().size());
    return sequence_wins(rules, player, board, sequence);
  };
  // The rules in the order of the document.
  const auto check_after = [&](int move) {
    if (const End end = rules.end_after(board, move); end != End::none)
      return require(strategy.goal.is_met_by(end), "it ends the game short of the goal");
    if (const int answer = lemma.answer_to(move); answer != kNoCell)
      return strategy.check_move(board, answer);
    if (!unmet[move] || std::ranges::any_of(lemma.sequences, wins)) return;
    const int answer = lemma.answer_to(Lemma::kAnyOther);
    require(answer != kNoCell, "it has no answer");
    strategy.check_move(board, answer);
  };
  for (int move = 0; move < rules.size(); ++move) {
    if (!rules.is_playable(board, move)) continue;
    board[move] = opponent_of(player);
    try {
      check_after(move);
    } catch (const Flaw& flaw) {
      throw Flaw("after the opponent's move " + std::to_string(move) + ", " + flaw.what());
    }
    board[move] = '.';
  }
}

// While the opponent has no threat, any move but the block loses at once, and two threats cannot
// both be blocked.
bool sequence_wins(const Rules& rules, char player, Board board, const Cells& sequence) {
  for (const int move : sequence) {
    if (board[move] != '.') return false;
    board[move] = player;
    if (rules.threats_of(board, opponent_of(player)).any()) return false;
    const CellSet threats = rules.threats_of(board, player);
    if (threats.count() != 1) return threats.count() > 1;
    int block = 0;
    while (!threats[block]) ++block;
    board[block] = opponent_of(player);
  }
  return false;
}

}  // namespace proof
