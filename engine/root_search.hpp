#pragma once

#include <atomic>

#include "engine/engine.hpp"
#include "engine/forecaster.hpp"
#include "engine/store/busy_timeout.hpp"

namespace inarow {

/// The root search: one request, turned into the searches that answer it. Whatever has been proved
/// when a limit strikes is kept.
class RootSearch {
 public:
  RootSearch(Engine& engine, const Request& request);

  Solution solve(const Board& board);

  /// `hear` is told of the analysis so far whenever that may have grown.
  Solution analyze(const Board& board, const std::function<void(const Solution&)>& hear = nullptr);

  /// Whether the side to move can force at least `target`. Throws Stopped.
  bool reaches(const Board& board, Score target);

  /// A move with which the side to move reaches `target`, if there is one; of several, one whose
  /// proof is likely to be short. Throws Stopped. Requires: the game is not over.
  std::optional<Move> move_reaching(const Board& board, Score target);

  /// Whether it takes less to rule a quick win out than to solve the position.
  bool prunes_by_distance() const { return root_ == Root::null_windows; }

  Engine& engine() const { return engine_; }

  /// The request's limits and totals.
  Job& job() { return job_; }

 private:
  Bounds window() const;
  bool is_pressed_for_time() const;
  Bounds first_bounds(const Board& board) const;
  void show(Bounds bounds);
  void finish(const Board& board, Solution& solution);
  void visit_root(const Board& board);

  template <class Proved>
  void narrow(const Board& board, Bounds known, Bounds within, bool is_whole_request,
              const Proved& proved);
  Bounds test_result(const Board& board, Bounds known, bool is_whole_request);
  void narrow_root(const Board& board, Bounds within, Solution& solution);
  void narrow_move(const Board& board, Bounds within, MoveValue& value,
                   const std::function<void()>& update);
  void secure_move(const Board& board, Solution& solution);
  void find_result_first(const Board& board, Solution& solution);
  void analyze_in_rounds(const Board& board, Solution& solution,
                         const std::function<void()>& update);
  void search_moves_in_order(const Board& board, Solution& solution);

  bool keeps(const Board& board, Move move, Score score);
  Move first_best_move(const Board& board, Score score);
  Move any_best_move(const Board& board, Score score);

  std::uint64_t nodes_for_a_line() const;
  bool spell_out_win(const Board& board, Solution& solution);
  void bound_distance(const Board& board, Solution& solution);
  void add_line(const Board& board, Solution& solution);
  void play_on(Board board, Solution& solution);

  Engine& engine_;
  Root root_ = engine_.algorithm().root;
  const Request& request_;
  Job job_;
  Forecaster forecaster_{job_};
  BusyTimeout busy_timeout_;
  std::atomic<Bounds> shown_;
  Score proved_score_{-1};  // that the solution's `proved_move` reaches
};

}  // namespace inarow
