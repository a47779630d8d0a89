#pragma once

#include <atomic>

#include "engine/backend.hpp"
#include "engine/store/patience.hpp"

// Not part of the public API.
namespace inarow {

/// One request, turned into the searches that answer it. Whatever has been proved when a limit
/// strikes is kept.
class Inquiry {
 public:
  Inquiry(Backend& backend, Algorithm algorithm, const Request& request);

  Solution solve(const Board& board);
  Solution analyze(const Board& board);

  /// A move with which the side to move reaches `target`, if there is one; of several, one whose
  /// proof is likely to be short. Throws Stopped. Requires: the game is not over.
  std::optional<Move> move_reaching(const Board& board, Score target);

  std::vector<Move> forcing_win(const Board& board) const { return backend_.forcing_win(board); }

  bool walk_defence(const Board& board, const DefenceSink& sink) {
    return backend_.walk_defence(board, job_, sink);
  }

  /// Throws Stopped past a limit, and reports progress when it is due.
  void check_limits() { job_.check(); }

 private:
  Bounds window() const;
  Bounds first_bounds(const Board& board) const;
  void show(Bounds bounds);
  void finish(const Board& board, Solution& solution);
  void visit_root(const Board& board);

  template <class Proved>
  void narrow(const Board& board, const Proved& proved);
  void search_moves_in_order(const Board& board, Solution& solution);

  bool reaches(const Board& board, Score target);
  std::optional<Move> proved_move(const Board& board, Score target);
  bool keeps(const Board& board, Move move, Score score);
  Move first_best_move(const Board& board, Score score);
  Move any_best_move(const Board& board, Score score);
  void extend_line(Board board, Solution& solution);

  Backend& backend_;
  Algorithm algorithm_;
  const Request& request_;
  Job job_;
  Patience patience_;
  std::atomic<Bounds> shown_;
};

}  // namespace inarow
