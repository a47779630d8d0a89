#include "verify/self_check/cases.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace inarow {

std::vector<Move> Case::best_moves(bool weak) const {
  std::vector<Move> best = board.moves();
  std::erase_if(best, [&](Move move) {
    return std::none_of(moves.begin(), moves.end(), [&](const MoveValue& each) {
      const Score value = each.bounds.lower;
      return each.move == move && (weak ? value.outcome() == score.outcome() : value == score);
    });
  });
  return best;
}

referee::Game referee_game(const Rules& rules) {
  return {rules.width,   rules.height, rules.depth, rules.k,
          rules.gravity, rules.misere, rules.exact};
}

referee::Position referee_position(const Board& board) {
  referee::Position position{std::string(board.rules().cells(), '.'), letter_of(board.to_move())};
  for (int cell = 0; cell < board.rules().cells(); ++cell) {
    position.cells[cell] = letter_of(board.at(cell));
  }
  return position;
}

Board board_of(const Rules& rules, const referee::Position& position) {
  return Notation{rules, false, position.to_move == 'x' ? Stone::x : Stone::o}.parse(
      position.cells);
}

Case refereed(const Rules& rules, referee::Referee& referee, const referee::Position& position) {
  Case result{board_of(rules, position), {referee.score(position)}, {}};
  for (const int cell : referee.moves(position)) {
    const Score score{-referee.score(referee::Referee::play(position, cell))};
    result.moves.push_back({{cell}, Bounds::exactly(score)});
  }
  return result;
}

std::vector<Case> whole_game(const Rules& rules, char first) {
  referee::Referee referee(referee_game(rules));
  std::vector<Case> cases;
  for (const auto& position : referee.all_positions(referee.start(first))) {
    cases.push_back(refereed(rules, referee, position));
  }
  return cases;
}

std::vector<Case> random_cases(const Rules& rules, int count, int empty_cells, std::uint64_t seed) {
  std::vector<Case> cases;
  for (int index = 0; index < count; ++index) {
    referee::Referee referee(referee_game(rules));
    const char first = index % 2 == 0 ? 'x' : 'o';
    cases.push_back(refereed(rules, referee,
                             referee.random_position(empty_cells, seed * count + index, first)));
  }
  return cases;
}

std::vector<Case> deep_cases(const Rules& rules, std::uint64_t seed,
                             const std::atomic<bool>* interrupt) {
  constexpr std::uint64_t kCostlyNodes = 30'000;
  // The nodes decide where to stop. The time matters only where one ply multiplies them.
  const Request request{.time_limit = 1.0, .interrupt = interrupt};
  std::mt19937_64 random(seed);
  std::vector<Move> moves = long_random_game(rules, random);
  Engine solver(rules, {"table", 1, std::size_t{8} << 20});
  std::vector<Case> cases;
  for (;; moves.pop_back()) {
    const Board board = board_after(rules, moves);
    const Solution solution = solver.analyze(board, request);
    if (solution.stopped) break;
    cases.push_back({board, solution.bounds.lower, solution.moves});
    if (moves.empty() || solution.nodes > kCostlyNodes) break;
  }
  return cases;
}

}  // namespace inarow
