#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

/// Plain minimax on an array of characters. It shares no code with the solver, so that a fault in
/// one is not a fault in the other.
namespace referee {

struct Game {
  int width = 3;
  int height = 3;
  int depth = 1;
  int k = 3;
  bool gravity = false;
  bool misere = false;
  bool exact = false;
};

/// The cells are `x`, `o` or `.`, row by row from the top left, layer by layer.
struct Position {
  std::string cells;
  char to_move = 'x';
};

/// Every run of k cells.
std::vector<std::vector<int>> lines_of(const Game& game);

class Referee {
 public:
  explicit Referee(const Game& game);

  Position start(char first = 'x') const;
  bool is_finished(const Position& position) const;

  /// The cells that can be played, in rising order. None once the game is over.
  std::vector<int> moves(const Position& position) const;
  static Position play(Position position, int cell);

  /// The exact score for the side to move. It prunes nothing, and remembers every position that it
  /// has scored.
  int score(const Position& position);

  /// Every position that can be reached from this one, itself included.
  std::vector<Position> all_positions(const Position& from) const;

  /// An unfinished position with so many empty cells, by seeded random play that shuns moves that
  /// end the game. It has more of them if every move would end it.
  Position random_position(int empty_cells, std::uint64_t seed, char first = 'x') const;

 private:
  bool has_line(const Position& position) const;
  bool runs_on(const Position& position, const std::vector<int>& line) const;

  Game game_;
  std::vector<std::vector<int>> lines_;
  std::unordered_map<std::string, int> scores_;
};

}  // namespace referee
