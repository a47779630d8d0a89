#pragma once

#include <bitset>
#include <string>
#include <unordered_set>
#include <vector>

#include "verify/referee.hpp"

/// The proof checker, as docs/proofs.md defines it. Like the referee it plays on an array of
/// characters, and shares no code with the solver.
namespace proof {

inline constexpr int kMaxCells = 256;

/// `x`, `o` or `.` for each cell, in reading order.
using Board = std::string;
using Cells = std::vector<int>;
using CellSet = std::bitset<kMaxCells>;

inline CellSet only(int cell) { return CellSet().set(cell); }

constexpr char opponent_of(char player) { return player == 'x' ? 'o' : 'x'; }

enum class End { none, draw, x_wins, o_wins };

/// What a strategy promises one player: a win, or only not to lose.
struct Goal {
  char player = 'x';
  bool must_win = false;

  bool is_met_by(End end) const {
    return end == (player == 'x' ? End::x_wins : End::o_wins) || (end == End::draw && !must_win);
  }
};

class Rules {
 public:
  explicit Rules(const referee::Game& game);

  const referee::Game& game() const { return game_; }
  int size() const { return static_cast<int>(support_.size()); }
  const std::vector<Cells>& lines() const { return lines_; }
  const std::vector<Cells>& lines_through(int cell) const { return lines_through_[cell]; }

  /// The cell that must hold a stone before this one can, or -1.
  int support_of(int cell) const { return support_[cell]; }
  bool is_supported(const Board& board, int cell) const;
  bool is_playable(const Board& board, int cell) const;

  bool has_line(const Board& board, char player) const;

  /// How the game stands, if it was not over before the stone on `cell` was played.
  End end_after(const Board& board, int cell) const;

  /// Whether moving each cell's stone to `image[cell]` keeps the lines, and what supports what.
  bool is_symmetry(const Cells& image) const;

 private:
  referee::Game game_;
  std::vector<Cells> lines_;
  std::vector<std::vector<Cells>> lines_through_;
  Cells support_;
};

/// A set of boards in which a board may stand for its images.
class BoardSet {
 public:
  explicit BoardSet(const std::vector<Cells>& symmetries = {});

  void insert(const Board& board) { keys_.insert(key_of(board)); }
  bool contains(const Board& board) const { return keys_.contains(key_of(board)); }
  std::string key_of(const Board& board) const;

 private:
  std::vector<Cells> sources_;  // for each symmetry, where each cell's stone comes from
  std::unordered_set<std::string> keys_;
};

}  // namespace proof
