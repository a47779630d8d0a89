#include "pairing.hpp"

#include <algorithm>

namespace proof {
namespace {

bool is_above(const Rules& rules, int upper, int lower) {
  int cell = rules.under(upper);
  while (cell != kNoCell && cell != lower) cell = rules.under(cell);
  return cell == lower;
}

/// Whether these cells cannot all be filled before the empty cells of `line` are.
bool comes_after(const Rules& rules, const Board& board, const Cells& cells, const Cells& line) {
  return std::ranges::all_of(line, [&](int needed) {
    return board[needed] != '.' ||
           std::ranges::any_of(cells, [&](int cell) { return is_above(rules, cell, needed); });
  });
}

}  // namespace

// When the opponent takes one cell of a pair, the other is the player's or can be played at once.
// So the opponent never gets a whole pair, and never a line.
std::optional<std::string_view> flaw_in_pairing(const Rules& rules, Goal goal, const Board& board,
                                                const Pairs& pairs) {
  if (goal.must_win || rules.game().misere) return "a pairing only holds a draw, and not in misere";
  Cells partner(rules.size(), kNoCell);
  for (const auto& [one, other] : pairs) {
    // Rule 1.
    if (board[one] != '.' || board[other] != '.') return "a paired cell is not empty";
    if (one == other || partner[one] != kNoCell || partner[other] != kNoCell)
      return "a cell is paired twice";
    partner[one] = other;
    partner[other] = one;
    // Rule 2.
    const bool is_stacked = rules.under(one) == other || rules.under(other) == one;
    if (!is_stacked && !(rules.is_playable(board, one) && rules.is_playable(board, other)))
      return "a pair is neither playable nor one cell on another";
  }
  // Rule 3.
  for (const Line& line : rules.lines()) {
    const auto blocks = [&](int cell) {
      return board[cell] == goal.player || std::ranges::count(line.cells, partner[cell]) > 0;
    };
    if (std::ranges::none_of(line.cells, blocks) &&
        !line.is_flanked_by(opponent_of(goal.player), board))
      return "a line of the opponent's holds no pair";
  }
  return std::nullopt;
}

// The player always has an answer and never plays under a claimed cell, so gets each claimed cell
// that is played at all. Whatever lies above a line of such cells comes after the player has won.
std::optional<std::string_view> flaw_in_follow_up(const Rules& rules, Goal goal, const Board& board,
                                                  const Cells& claimed) {
  if (rules.game().misere) return "a follow-up does not hold in misere";
  if (rules.game().exact) return "a follow-up does not hold under exact";
  // Rule 1. On this board the claimed cells and those under them are filled in.
  Board future = board;
  for (const int cell : claimed) {
    const int under = rules.under(cell);
    if (under == kNoCell || future[cell] != '.' || future[under] != '.')
      return "a claimed cell is not empty, or has no empty cell of its own under it";
    future[cell] = goal.player;
    future[under] = opponent_of(goal.player);
  }
  // Rule 2.
  const auto is_players = [&](int cell) { return future[cell] == goal.player; };
  std::vector<const Cells*> own_lines;
  for (const Line& line : rules.lines()) {
    if (std::ranges::all_of(line.cells, is_players)) own_lines.push_back(&line.cells);
  }
  if (goal.must_win && own_lines.empty()) return "the player gets no line";
  // Rule 3.
  const auto is_too_late = [&](const Cells& cells) {
    return std::ranges::any_of(
        own_lines, [&](const Cells* line) { return comes_after(rules, board, cells, *line); });
  };
  // Rule 4.
  for (const Line& line : rules.lines()) {
    if (std::ranges::none_of(line.cells, is_players) && !is_too_late(line.cells))
      return "the opponent can make a line";
  }
  // Rule 5.
  int spare_cells = 0;
  for (int cell = 0; cell < rules.size(); ++cell) {
    if (future[cell] != '.' || is_too_late({cell})) continue;
    if (!rules.is_playable(board, cell)) return "a spare cell is not playable";
    ++spare_cells;
  }
  if (spare_cells % 2 != 0) return "the number of spare cells is odd";
  return std::nullopt;
}

}  // namespace proof
