#include "referee.hpp"

#include <algorithm>
#include <limits>
#include <random>
#include <unordered_set>

namespace referee {
namespace {

int count_empty(const Position& position) {
  return static_cast<int>(std::count(position.cells.begin(), position.cells.end(), '.'));
}

std::string name_of(const Position& position) { return position.cells + position.to_move; }

}  // namespace

std::vector<std::vector<int>> lines_of(const Game& game) {
  std::vector<std::vector<int>> lines;
  const int layer_size = game.width * game.height;
  for (int cell = 0; cell < layer_size * game.depth; ++cell) {
    // The 27 steps in three dimensions, as numbers in base 3. Step 13 stands still, and those below
    // it are those above it backwards.
    for (int step = 14; step < 27; ++step) {
      std::vector<int> line;
      for (int i = 0; i < std::min(game.k, layer_size * game.depth); ++i) {
        const int x = cell % game.width + i * (step % 3 - 1);
        const int y = cell % layer_size / game.width + i * (step / 3 % 3 - 1);
        const int z = cell / layer_size + i * (step / 9 - 1);
        if (x < 0 || x >= game.width || y < 0 || y >= game.height || z >= game.depth) break;
        line.push_back(z * layer_size + y * game.width + x);
      }
      if (std::ssize(line) == game.k) lines.push_back(line);
    }
  }
  return lines;
}

Referee::Referee(const Game& game) : game_(game), lines_(lines_of(game)) {}

Position Referee::start(char first) const {
  const int cells = game_.width * game_.height * game_.depth;
  return {std::string(cells, '.'), first};
}

bool Referee::has_line(const Position& position) const {
  return std::any_of(lines_.begin(), lines_.end(), [&](const std::vector<int>& line) {
    const char first = position.cells[line.front()];
    const auto is_same = [&](int cell) { return position.cells[cell] == first; };
    return first != '.' && std::all_of(line.begin(), line.end(), is_same) &&
           !(game_.exact && runs_on(position, line));
  });
}

/// Whether its maker also has the cell before it or the cell after it. Requires: the board is flat.
bool Referee::runs_on(const Position& position, const std::vector<int>& line) const {
  if (line.size() < 2) return false;
  const auto has_next = [&](int last, int before) {
    const int x = 2 * (last % game_.width) - before % game_.width;
    const int y = 2 * (last / game_.width) - before / game_.width;
    return x >= 0 && x < game_.width && y >= 0 && y < game_.height &&
           position.cells[y * game_.width + x] == position.cells[last];
  };
  return has_next(line[0], line[1]) || has_next(line.back(), line[line.size() - 2]);
}

bool Referee::is_finished(const Position& position) const {
  return count_empty(position) == 0 || has_line(position);
}

std::vector<int> Referee::moves(const Position& position) const {
  std::vector<int> moves;
  if (is_finished(position)) return moves;
  for (int cell = 0; cell < std::ssize(position.cells); ++cell) {
    const bool on_floor = cell / game_.width % game_.height == game_.height - 1;
    const bool floats = game_.gravity && !on_floor && position.cells[cell + game_.width] == '.';
    if (position.cells[cell] == '.' && !floats) moves.push_back(cell);
  }
  return moves;
}

Position Referee::play(Position position, int cell) {
  position.cells[cell] = position.to_move;
  position.to_move = position.to_move == 'x' ? 'o' : 'x';
  return position;
}

int Referee::score(const Position& position) {
  const std::string name = name_of(position);
  if (const auto known = scores_.find(name); known != scores_.end()) return known->second;

  int best = 0;
  if (has_line(position)) {
    best = (game_.misere ? 1 : -1) * (1 + count_empty(position) / 2);
  } else if (count_empty(position) > 0) {
    best = std::numeric_limits<int>::min();
    for (const int cell : moves(position)) best = std::max(best, -score(play(position, cell)));
  }
  return scores_[name] = best;
}

std::vector<Position> Referee::all_positions(const Position& from) const {
  std::vector<Position> positions{from};
  std::unordered_set<std::string> seen;
  for (std::size_t next = 0; next < positions.size(); ++next) {
    for (const int cell : moves(positions[next])) {
      Position child = play(positions[next], cell);
      if (seen.insert(child.cells).second) positions.push_back(std::move(child));
    }
  }
  return positions;
}

Position Referee::random_position(int empty_cells, std::uint64_t seed, char first) const {
  constexpr int kAttempts = 200;
  std::mt19937_64 random(seed);
  Position fullest = start(first);
  for (int attempt = 0; attempt < kAttempts && count_empty(fullest) > empty_cells; ++attempt) {
    Position position = start(first);
    std::vector<int> untried = moves(position);
    while (count_empty(position) > empty_cells && !untried.empty()) {
      std::swap(untried[random() % untried.size()], untried.back());
      const Position next = play(position, untried.back());
      untried.pop_back();
      if (is_finished(next)) continue;
      position = next;
      untried = moves(position);
    }
    if (count_empty(position) < count_empty(fullest)) fullest = position;
  }
  return fullest;
}

}  // namespace referee
