#pragma once

#include <random>
#include <vector>

#include "bench/fit/label.hpp"
#include "core/games/placement/threats/quiet_move_game.hpp"

namespace inarow::threats {

using Word = Uint256;

/// Most problems are of Gomoku.
inline constexpr std::array<Rules, 5> kBoards{Rules::gomoku(), Rules::gomoku(), Rules::gomoku(),
                                              Rules{11, 11, 1, 5}, Rules{9, 8, 1, 5}};

/// An opening, and the question whether the side that leads in it wins.
struct Problem {
  int board;
  AttackPosition<Word> attack;

  /// Gomoku's centre, and a reply that touches it.
  static Problem closest_opening(std::mt19937_64& random) {
    constexpr Rules kRules = Rules::gomoku();
    const Move reply{kRules.cell_at({8, 7 + static_cast<int>(random() % 2)})};
    return {0, AttackPosition<Word>::of(Board(kRules).after({kRules.cell_at({7, 7})}).after(reply),
                                        {1})};
  }

  /// The stones fall near the centre, but O's first of Gomoku may be far.
  static Problem draw(std::mt19937_64& random) {
    const int index = static_cast<int>(random() % kBoards.size());
    const Rules& rules = kBoards[index];
    const bool is_gomoku = rules == Rules::gomoku();
    Board board(rules);
    const int stones = is_gomoku ? 2 + static_cast<int>(random() % 5) : 4 + random() % 7;
    while (board.stones() < stones) {
      const int reach = board.stones() == 0 ? 1
                        : board.stones() == 1 && is_gomoku
                            ? 1 + static_cast<int>(random() % (1 + random() % 6))
                            : 1 + static_cast<int>(random() % 3);
      const auto near_centre = [&](int side) {
        return side / 2 - reach + static_cast<int>(random() % (2 * reach + 1));
      };
      const int cell = rules.cell_at({near_centre(rules.width), near_centre(rules.height)});
      if (board.at(cell) == Stone::none && !board.after({cell}).is_finished()) board.play({cell});
    }
    return {index, AttackPosition<Word>::of(board, {1})};
  }
};

/// A position that a search has ranked the moves of, and what it found of those that it tried.
struct Example {
  Problem problem;
  Level level;
  Word moves;
  std::vector<std::pair<int, fit::Label>> labels;  ///< By cell.
};

/// Some of the positions of one search of at most so many nodes, which `network` guides.
std::vector<Example> label(std::uint64_t seed, std::uint64_t nodes,
                           const ShapeNetwork::Weights& network);

}  // namespace inarow::threats
