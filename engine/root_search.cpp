#include "engine/root_search.hpp"

#include "core/contradiction.hpp"
#include "core/search/meter.hpp"

namespace inarow {

RootSearch::RootSearch(Engine& engine, const Request& request)
    : engine_(engine),
      request_(request),
      job_({request.time_limit, request.interrupt}),
      patience_({request.time_limit, request.interrupt}) {
  if (request.profile) job_.keep_profile();
  if (!request.on_progress) return;
  job_.report_with([this] {
    request_.on_progress({shown_.load(), job_.nodes(), job_.seconds(), engine_.table_fill(),
                          forecaster_.forecast()});
  });
}

Solution RootSearch::solve(const Board& board) {
  Solution solution;
  solution.bounds = first_bounds(board);
  show(solution.bounds);
  try {
    if (board.is_finished()) {
      visit_root(board);
    } else if (root_ == Root::every_move || root_ == Root::moves_in_order) {
      search_moves_in_order(board, solution);
    } else {
      narrow(board, true, [&](Bounds bounds) { show(solution.bounds = bounds); });
      if (request_.detail != Detail::score) {
        const Score score = solution.bounds.lower;
        solution.best = request_.weak ? any_best_move(board, score) : first_best_move(board, score);
      }
    }
  } catch (const Stopped&) {
    solution.stopped = true;
  }
  finish(board, solution);
  if (request_.detail == Detail::line && !request_.weak) extend_line(board, solution);
  return solution;
}

Solution RootSearch::analyze(const Board& board) {
  Solution solution;
  solution.bounds = first_bounds(board);
  for (const Move move : board.moves()) {
    solution.moves.push_back({move, -first_bounds(board.after(move))});
  }
  const auto update_root = [&] {
    Bounds best = Bounds::exactly(-Score::infinity());
    for (const auto& [move, bounds] : solution.moves) best = best.or_better(bounds);
    show(solution.bounds = solution.bounds & best);
  };
  try {
    visit_root(board);
    for (MoveValue& value : solution.moves) {
      update_root();
      narrow(board.after(value.move), false, [&](Bounds bounds) {
        value.bounds = -bounds;
        update_root();
      });
    }
  } catch (const Stopped&) {
    solution.stopped = true;
  }
  for (const auto& [move, bounds] : solution.moves) {
    if (bounds.upper < solution.bounds.lower) continue;
    if (bounds.lower == solution.bounds.upper) solution.best = move;
    break;
  }
  finish(board, solution);
  return solution;
}

std::optional<Move> RootSearch::move_reaching(const Board& board, Score target) {
  const Bounds known = engine_.bounds(board);
  if (known.upper < target) return std::nullopt;
  if (const auto move = engine_.proved_move(board, target, job_)) return move;
  const Resumable* const guide = known.lower < target ? engine_.resumable() : nullptr;
  for (const Move move : guide != nullptr ? guide->candidates(board, target) : board.moves()) {
    if (!reaches(board.after(move), target.to_refute())) return move;
  }
  return std::nullopt;
}

Bounds RootSearch::window() const { return request_.weak ? Bounds{{-1}, {1}} : Bounds{}; }

Bounds RootSearch::first_bounds(const Board& board) const {
  return window().clamp(engine_.bounds(board));
}

void RootSearch::show(Bounds bounds) { shown_.store(bounds, std::memory_order_relaxed); }

void RootSearch::finish(const Board& board, Solution& solution) {
  if (solution.bounds.upper < solution.bounds.lower) throw Contradiction("about the moves' scores");
  solution.nodes = job_.nodes();
  solution.seconds = job_.seconds();
  solution.profile = job_.profile();
  const Bounds proved = window().proved_by(solution.bounds);
  engine_.keep(board, proved, solution.nodes);
  if (solution.best) engine_.keep(board.after(*solution.best), -proved, 0);
  for (const auto& [move, bounds] : solution.moves) {
    engine_.keep(board.after(move), -window().proved_by(bounds), 0);
  }
}

void RootSearch::visit_root(const Board& board) {
  if (job_.wants_profile()) {
    ProfilingMeter(job_).visit(board);
  } else {
    NodeMeter(job_).visit(board);
  }
}

/// Finds the score, by MTD(f) if the algorithm takes null windows, and tells `proved` of each step
/// towards it.
template <class Proved>
void RootSearch::narrow(const Board& board, bool is_whole_request, const Proved& proved) {
  Bounds bounds = first_bounds(board);
  if (bounds.is_exact()) {
    visit_root(board);
    proved(bounds);
  } else if (root_ != Root::null_windows) {
    proved(Bounds::exactly(engine_.search(board, window(), job_)));
  } else {
    while (!bounds.is_exact()) {
      const Score target = engine_.next_target(bounds, board.empty_cells());
      forecaster_.begin_step(bounds, target, is_whole_request);
      bounds = bounds & Bounds::from_test(target, reaches(board, target));
      forecaster_.end_step();
      proved(bounds);
    }
  }
}

/// The root of alpha-beta, which also notes the move. Only a better score replaces a move, so the
/// one left is the first of the best.
void RootSearch::search_moves_in_order(const Board& board, Solution& solution) {
  visit_root(board);
  Bounds open = window();
  std::optional<Move> best;
  for (const Move move : board.moves()) {
    if (open.is_exact() && root_ != Root::every_move) break;
    const Score score = -engine_.search(board.after(move), -open, job_);
    if (!best || score > open.lower) best = move;
    open.lower = score;
    show(solution.bounds = solution.bounds & open);
  }
  solution.bounds = Bounds::exactly(open.lower);
  solution.best = best;
}

bool RootSearch::reaches(const Board& board, Score target) {
  if (const auto known = engine_.bounds(board).reach(target)) return *known;
  return engine_.search(board, {target.previous(), target}, job_) == target;
}

/// Requires: `score` is the position's, so that no move does better.
bool RootSearch::keeps(const Board& board, Move move, Score score) {
  return score == window().lower || !reaches(board.after(move), score.to_refute());
}

Move RootSearch::first_best_move(const Board& board, Score score) {
  const std::vector<Move> moves = board.moves();
  // If no other move keeps the score, the last one must.
  return *std::find_if(moves.begin(), moves.end() - 1,
                       [&](Move move) { return keeps(board, move, score); });
}

/// The tables usually hold the proof for one of the moves, so each gets a small budget first.
Move RootSearch::any_best_move(const Board& board, Score score) {
  if (score != window().lower) {
    if (const auto move = engine_.proved_move(board, score, job_)) return *move;
  }
  std::vector<Move> moves = board.moves();
  for (std::uint64_t budget = 1024; moves.size() > 1; budget *= 8) {
    for (auto move = moves.begin(); move != moves.end() && moves.size() > 1;) {
      const auto kept = job_.try_within(budget, [&] { return keeps(board, *move, score); });
      if (kept.value_or(false)) return *move;
      move = kept ? moves.erase(move) : move + 1;
    }
  }
  return moves.front();
}

void RootSearch::extend_line(Board board, Solution& solution) {
  if (!solution.best) return;
  Score score = solution.bounds.lower;
  try {
    for (Move move = *solution.best;;) {
      solution.line.push_back(move);
      board.play(move);
      if (board.is_finished()) return;
      score = -score;
      // Without a table, a search that runs out of budget leaves nothing behind.
      const bool has_table = engine_.algorithm().has_table;
      move = has_table ? any_best_move(board, score) : first_best_move(board, score);
    }
  } catch (const Stopped&) {
    solution.stopped = true;
  }
}

}  // namespace inarow
