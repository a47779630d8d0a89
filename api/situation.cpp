#include "api/situation.hpp"

#include "formats/answer.hpp"
#include "verify/prover/claims.hpp"

namespace inarow::api {
namespace {

/// The empty cells that would complete a line of a side's, and so win.
struct WinningCells {
  Cells playable;
  Cells later;
};

WinningCells winning_cells(const proof::Rules& rules, const Board& board, Stone side) {
  WinningCells cells;
  if (board.rules().misere || board.is_finished()) return cells;
  proof::Board letters;
  for (int cell = 0; cell < rules.size(); ++cell) letters += letter_of(board.at(cell));
  const proof::CellSet threats = rules.threats_of(letters, letter_of(side));
  for (int cell = 0; cell < rules.size(); ++cell) {
    if (threats[cell])
      (rules.is_playable(letters, cell) ? cells.playable : cells.later).push_back(cell);
  }
  return cells;
}

}  // namespace

Situation Situation::of(const Board& board, const proof::Player& player) {
  const proof::Rules rules(checker_game(board.rules()));
  const Stone side = opponent_of(board.to_move());
  auto [blocks, waiting] = winning_cells(rules, board, side);
  Situation situation{std::move(blocks), std::move(waiting), {}};
  std::vector<Move> moves = board.moves();
  if (board.rules().gravity) {
    std::ranges::stable_sort(moves, {}, [&](Move move) {
      const Point point = board.rules().point_of(move.cell);
      return std::pair(point.layer, point.column);
    });
  }
  for (const Move move : moves) {
    AnsweredMove& answer = situation.answers.emplace_back(AnsweredMove{move, std::nullopt});
    proof::Player next = player;
    next.play(move.cell);
    if (!next.move()) continue;
    answer.reply = Move{*next.move()};
    const Board after = board.after(move).after(*answer.reply);
    answer.wins = winner_of(after) == side;
    answer.threats = winning_cells(rules, after, side).playable;
  }
  return situation;
}

}  // namespace inarow::api
