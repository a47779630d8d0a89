#include "engine/inquiry.hpp"

#include "core/contradiction.hpp"
#include "core/search/meter.hpp"

namespace inarow {

Inquiry::Inquiry(Backend& backend, Algorithm algorithm, const Request& request)
    : backend_(backend),
      algorithm_(algorithm),
      request_(request),
      job_({request.time_limit, request.interrupt}),
      patience_({request.time_limit, request.interrupt}) {
  if (request.profile) job_.keep_profile();
  if (!request.on_progress) return;
  job_.report_with([this] {
    request_.on_progress({shown_.load(), job_.nodes(), job_.seconds(), backend_.table_fill()});
  });
}

Solution Inquiry::solve(const Board& board) {
  Solution solution;
  solution.bounds = first_bounds(board);
  show(solution.bounds);
  try {
    if (board.is_finished()) {
      visit_root(board);
    } else if (algorithm_ < Algorithm::parallel) {
      search_moves_in_order(board, solution);
    } else {
      narrow(board, [&](Bounds bounds) { show(solution.bounds = bounds); });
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

Solution Inquiry::analyze(const Board& board) {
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
      narrow(board.after(value.move), [&](Bounds bounds) {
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

std::optional<Move> Inquiry::move_reaching(const Board& board, Score target) {
  const Bounds known = backend_.bounds(board);
  if (known.upper < target) return std::nullopt;
  if (const auto move = proved_move(board, target)) return move;
  const bool is_open = known.lower < target;
  for (const Move move : is_open ? backend_.candidates(board, target) : board.moves()) {
    if (!reaches(board.after(move), target.to_refute())) return move;
  }
  return std::nullopt;
}

std::optional<Move> Inquiry::proved_move(const Board& board, Score target) {
  return backend_.proved_move(board, target, job_);
}

Bounds Inquiry::window() const { return request_.weak ? Bounds{{-1}, {1}} : Bounds{}; }

Bounds Inquiry::first_bounds(const Board& board) const {
  const auto score = board.final_score();
  return window().clamp(score ? Bounds::exactly(*score) : backend_.bounds(board));
}

void Inquiry::show(Bounds bounds) { shown_.store(bounds, std::memory_order_relaxed); }

void Inquiry::finish(const Board& board, Solution& solution) {
  if (solution.bounds.upper < solution.bounds.lower) throw Contradiction("about the moves' scores");
  solution.nodes = job_.nodes();
  solution.seconds = job_.seconds();
  solution.profile = job_.profile();
  const Bounds proved = window().proved_by(solution.bounds);
  backend_.conclude(board, proved, solution.nodes);
  if (solution.best) backend_.conclude(board.after(*solution.best), -proved, 0);
  for (const auto& [move, bounds] : solution.moves) {
    backend_.conclude(board.after(move), -window().proved_by(bounds), 0);
  }
}

void Inquiry::visit_root(const Board& board) {
  if (job_.wants_profile()) {
    ProfilingMeter(job_).visit(board);
  } else {
    NodeMeter(job_).visit(board);
  }
}

/// Finds the score, and tells `proved` of each step towards it.
template <class Proved>
void Inquiry::narrow(const Board& board, const Proved& proved) {
  Bounds bounds = first_bounds(board);
  if (bounds.is_exact()) {
    visit_root(board);
    proved(bounds);
  } else if (algorithm_ < Algorithm::best) {
    proved(Bounds::exactly(backend_.search(board, window(), job_)));
  } else {
    while (!bounds.is_exact()) {
      const Score target = backend_.next_target(bounds, board.empty_cells());
      bounds = bounds & Bounds::from_test(target, reaches(board, target));
      proved(bounds);
    }
  }
}

/// The root of alpha-beta, which also notes the move. Only a better score replaces a move, so the
/// one left is the first of the best.
void Inquiry::search_moves_in_order(const Board& board, Solution& solution) {
  visit_root(board);
  Bounds open = window();
  std::optional<Move> best;
  for (const Move move : board.moves()) {
    if (open.is_exact() && algorithm_ != Algorithm::minimax) break;
    const Score score = -backend_.search(board.after(move), -open, job_);
    if (!best || score > open.lower) best = move;
    open.lower = score;
    show(solution.bounds = solution.bounds & open);
  }
  solution.bounds = Bounds::exactly(open.lower);
  solution.best = best;
}

bool Inquiry::reaches(const Board& board, Score target) {
  if (const auto score = board.final_score()) return *score >= target;
  const Bounds known = backend_.bounds(board);
  if (target <= known.lower || known.upper < target) return target <= known.lower;
  return backend_.search(board, {target.previous(), target}, job_) == target;
}

/// Requires: `score` is the position's, so that no move does better.
bool Inquiry::keeps(const Board& board, Move move, Score score) {
  return score == window().lower || !reaches(board.after(move), score.to_refute());
}

Move Inquiry::first_best_move(const Board& board, Score score) {
  const std::vector<Move> moves = board.moves();
  // If no other move keeps the score, the last one must.
  return *std::find_if(moves.begin(), moves.end() - 1,
                       [&](Move move) { return keeps(board, move, score); });
}

/// The tables usually hold the proof for one of the moves, so each gets a small budget first.
Move Inquiry::any_best_move(const Board& board, Score score) {
  if (score != window().lower) {
    if (const auto move = proved_move(board, score)) return *move;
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

void Inquiry::extend_line(Board board, Solution& solution) {
  if (!solution.best) return;
  Score score = solution.bounds.lower;
  try {
    for (Move move = *solution.best;;) {
      solution.line.push_back(move);
      board.play(move);
      if (board.is_finished()) return;
      score = -score;
      // Without a table, a search that runs out of budget leaves nothing behind.
      const bool has_table = algorithm_ >= Algorithm::table;
      move = has_table ? any_best_move(board, score) : first_best_move(board, score);
    }
  } catch (const Stopped&) {
    solution.stopped = true;
  }
}

}  // namespace inarow
