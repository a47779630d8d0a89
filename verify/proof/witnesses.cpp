#include "verify/proof/witnesses.hpp"

#include <algorithm>
#include <set>

namespace proof {
namespace {

bool any_cell(const Cells& cells, const auto& test) {
  return std::any_of(cells.begin(), cells.end(), test);
}

/// Whether these cells cannot all be filled before the empty cells of `line` are.
bool lies_above(const Rules& rules, const Board& board, const Cells& cells, const Cells& line) {
  return !any_cell(line, [&](int needed) {
    return board[needed] == '.' && !any_cell(cells, [&](int cell) {
             int under = rules.support_of(cell);
             while (under >= 0 && under != needed) under = rules.support_of(under);
             return under == needed;
           });
  });
}

/// The cells on which a side would make a line.
std::set<int> threats_of(const Rules& rules, const Board& board, char side) {
  std::set<int> threats;
  for (const Cells& line : rules.lines()) {
    const auto is_missing = [&](int cell) { return board[cell] != side; };
    const auto gap = std::find_if(line.begin(), line.end(), is_missing);
    if (gap != line.end() && board[*gap] == '.' && std::none_of(gap + 1, line.end(), is_missing)) {
      threats.insert(*gap);
    }
  }
  return threats;
}

}  // namespace

// When the opponent takes one cell of a pair, the other is the player's or can be played at once.
// So the opponent never gets a whole pair, and never a line.
std::optional<std::string_view> flaw_in_pairing(const Rules& rules, Goal goal, const Board& board,
                                                const Pairs& pairs) {
  if (goal.must_win || rules.game().misere) return "a pairing only holds a draw, and not in misere";
  Cells partner(rules.size(), -1);
  for (const auto& [one, other] : pairs) {
    if (board[one] != '.' || board[other] != '.') return "a paired cell is not empty";
    if (one == other || partner[one] >= 0 || partner[other] >= 0) return "a cell is paired twice";
    const bool is_stacked = rules.support_of(one) == other || rules.support_of(other) == one;
    if (!is_stacked && !(rules.is_playable(board, one) && rules.is_playable(board, other))) {
      return "a pair is neither playable nor one cell on another";
    }
    partner[one] = other;
    partner[other] = one;
  }
  for (const Cells& line : rules.lines()) {
    const auto blocks = [&](int cell) {
      return board[cell] == goal.player || std::count(line.begin(), line.end(), partner[cell]) > 0;
    };
    if (!any_cell(line, blocks)) return "a line of the opponent's holds no pair";
  }
  return std::nullopt;
}

// The player always has an answer and never plays under a claimed cell, so gets each claimed cell
// that is played at all. Whatever lies above a line of such cells comes after the player has won.
std::optional<std::string_view> flaw_in_follow_up(const Rules& rules, Goal goal, const Board& board,
                                                  const Cells& claimed) {
  if (rules.game().misere) return "a follow-up does not hold in misere";
  Board plan = board;
  for (const int cell : claimed) {
    const int under = rules.support_of(cell);
    if (under < 0 || plan[cell] != '.' || plan[under] != '.') {
      return "a claimed cell is not empty, or has no empty cell of its own under it";
    }
    plan[cell] = goal.player;
    plan[under] = opponent_of(goal.player);
  }
  const auto is_players = [&](int cell) { return plan[cell] == goal.player; };
  std::vector<const Cells*> own_lines;
  for (const Cells& line : rules.lines()) {
    if (std::all_of(line.begin(), line.end(), is_players)) own_lines.push_back(&line);
  }
  if (goal.must_win && own_lines.empty()) return "the player gets no line";

  const auto is_too_late = [&](const Cells& cells) {
    return std::any_of(own_lines.begin(), own_lines.end(),
                       [&](const Cells* line) { return lies_above(rules, board, cells, *line); });
  };
  for (const Cells& line : rules.lines()) {
    if (!any_cell(line, is_players) && !is_too_late(line)) return "the opponent can make a line";
  }
  int spare_cells = 0;
  for (int cell = 0; cell < rules.size(); ++cell) {
    if (plan[cell] != '.' || is_too_late({cell})) continue;
    if (!rules.is_playable(board, cell)) return "a spare cell is not playable";
    ++spare_cells;
  }
  if (spare_cells % 2 != 0) return "the number of spare cells is odd";
  return std::nullopt;
}

// While the opponent has no threat, any move but the block loses at once.
bool wins_by_threats(const Rules& rules, char player, Board board, const Cells& moves) {
  for (const int move : moves) {
    if (board[move] != '.') return false;
    board[move] = player;
    if (!threats_of(rules, board, opponent_of(player)).empty()) return false;
    const std::set<int> threats = threats_of(rules, board, player);
    if (threats.size() != 1) return threats.size() > 1;
    board[*threats.begin()] = opponent_of(player);
  }
  return false;
}

}  // namespace proof
