#include "inarow/board.hpp"

#include <cstdlib>
#include <string>

#include "core/geometry.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

/// A side has at most half of the stones, rounded up, and a line takes K.
bool has_stones_for_a_line(const Rules& rules, int stones) { return (stones + 1) / 2 >= rules.k; }

}  // namespace

Board::Board(const Rules& rules, Stone first) : rules_(rules), to_move_(first) {
  rules.validate();
  if (first == Stone::none) throw InputError("the side to move must be x or o");
}

Board Board::from_cells(const Rules& rules, std::span<const Stone> cells, Stone to_move_if_even) {
  Board board(rules, to_move_if_even);
  if (std::ssize(cells) != rules.cells()) {
    throw InputError("the board has " + std::to_string(cells.size()) + " cells, and the game has " +
                     std::to_string(rules.cells()));
  }
  std::copy(cells.begin(), cells.end(), board.cells_.begin());
  for (int cell = 0; cell < rules.cells(); ++cell) {
    if (cells[cell] != Stone::none && !board.is_supported(cell)) {
      throw InputError("the stone on " + rules.cell_name(cell) + " floats above an empty cell");
    }
  }
  const auto xs = static_cast<int>(std::count(cells.begin(), cells.end(), Stone::x));
  const auto os = static_cast<int>(std::count(cells.begin(), cells.end(), Stone::o));
  if (std::abs(xs - os) > 1) {
    throw InputError("impossible counts: " + std::to_string(xs) + " x and " + std::to_string(os) +
                     " o, but the players take turns");
  }
  if (xs != os) board.to_move_ = xs > os ? Stone::o : Stone::x;
  board.stones_ = xs + os;
  board.check_lines();
  return board;
}

std::optional<Score> Board::final_score() const {
  if (!is_finished()) return std::nullopt;
  if (!has_line_) return Score{0};
  const Score win = Score::win_in(0, empty_cells());
  return rules_.misere ? win : -win;
}

int Board::plies_to_end(Score score) const {
  if (is_finished()) return 0;
  if (score == Score{0}) return empty_cells();
  // Two lengths share each score. Who makes the line, and so the last move, tells them apart.
  const int longer = empty_cells() - 2 * (std::abs(score.value) - 1);
  const bool mover_makes_line = (score > Score{0}) != rules_.misere;
  return (longer % 2 == 1) == mover_makes_line ? longer : longer - 1;
}

std::vector<Move> Board::moves() const {
  std::vector<Move> moves;
  if (is_finished()) return moves;
  for (const int cell : cells_in_move_order(rules_)) {
    if (cells_[cell] == Stone::none && is_supported(cell)) moves.push_back({cell});
  }
  return moves;
}

std::optional<Move> Board::drop(int column, int layer) const {
  for (Point at{column, 0, layer}; rules_.contains(at); ++at.row) {
    if (cells_[rules_.cell_at(at)] == Stone::none) return Move{rules_.cell_at(at)};
  }
  return std::nullopt;
}

void Board::play(Move move) {
  if (is_finished()) throw InputError("the game is already over");
  if (move.cell < 0 || move.cell >= rules_.cells()) throw InputError("the cell is off the board");
  if (cells_[move.cell] != Stone::none) throw InputError(rules_.cell_name(move.cell) + " is taken");
  if (!is_supported(move.cell)) {
    throw InputError("a stone on " + rules_.cell_name(move.cell) +
                     " would float above an empty cell");
  }
  cells_[move.cell] = to_move_;
  to_move_ = opponent_of(to_move_);
  ++stones_;
  has_line_ = has_stones_for_a_line(rules_, stones_) && is_on_line(move.cell);
}

Board Board::after(Move move) const {
  Board next = *this;
  next.play(move);
  return next;
}

bool Board::is_supported(int cell) const {
  return !rules_.gravity || rules_.point_of(cell).row == 0 ||
         cells_[cell + rules_.width] != Stone::none;
}

bool Board::is_on_line(int cell) const {
  const Point origin = rules_.point_of(cell);
  const auto run = [&](Point step, int sign) {
    for (int length = 0;; ++length) {
      const int steps = sign * (length + 1);
      const Point at{origin.column + steps * step.column, origin.row + steps * step.row,
                     origin.layer + steps * step.layer};
      if (!rules_.contains(at) || cells_[rules_.cell_at(at)] != cells_[cell]) return length;
    }
  };
  const auto steps = directions_of(rules_);
  return std::any_of(steps.begin(), steps.end(), [&](Point step) {
    const int length = 1 + run(step, 1) + run(step, -1);
    return rules_.exact && rules_.k > 1 ? length == rules_.k : length >= rules_.k;
  });
}

std::optional<int> Board::cell_on_line(Stone player) const {
  if (!has_stones_for_a_line(rules_, stones_)) return std::nullopt;
  for (int cell = 0; cell < rules_.cells(); ++cell) {
    if (cells_[cell] == player && is_on_line(cell)) return cell;
  }
  return std::nullopt;
}

bool Board::could_have_ended_with(int cell) const {
  const Stone last_mover = opponent_of(to_move_);
  if (cells_[cell] != last_mover || !is_on_line(cell)) return false;
  const bool is_covered = rules_.gravity && rules_.point_of(cell).row + 1 < rules_.height &&
                          cells_[cell - rules_.width] != Stone::none;
  Board before = *this;
  before.cells_[cell] = Stone::none;
  return !is_covered && !before.cell_on_line(last_mover);
}

void Board::check_lines() {
  const auto describe = [&](int cell) {
    return letter_of(cells_[cell]) + (" has a line through " + rules_.cell_name(cell));
  };
  const auto movers_line = cell_on_line(to_move_);
  const auto last_movers_line = cell_on_line(opponent_of(to_move_));
  if (movers_line && last_movers_line) {
    throw InputError("two winners: " + describe(*movers_line) + " and " +
                     describe(*last_movers_line));
  }
  if (movers_line) {
    const std::string other(1, letter_of(opponent_of(to_move_)));
    const std::string hint =
        stones_ % 2 == 0 ? " (if " + other + " began, say that " + other + " is to move)" : "";
    throw InputError("a move after the end: " + describe(*movers_line) + ", yet " + other +
                     " moved last" + hint);
  }
  has_line_ = last_movers_line.has_value();
  if (!has_line_) return;
  for (int cell = 0; cell < rules_.cells(); ++cell) {
    if (could_have_ended_with(cell)) return;
  }
  throw InputError("a move after the end: " + describe(*last_movers_line) +
                   ", and had a line before the last move");
}

}  // namespace inarow
