#include "engine/root_search.hpp"

#include "core/contradiction.hpp"
#include "core/search/stats.hpp"
#include "engine/tactics.hpp"
#include "engine/weak_move.hpp"

namespace inarow {
namespace {

/// The window in which a score is only win, draw or loss.
constexpr Bounds kResults{{-1}, {1}};

/// An exact request gets the first of the best moves, so none while an earlier one is in doubt.
void name_best_move(Solution& analysis, bool is_weak) {
  const auto& [lower, upper] = analysis.bounds;
  const auto first_where = [&](const auto& is_wanted) {
    return std::ranges::find_if(analysis.moves, is_wanted, &MoveValue::bounds);
  };
  const auto sure = first_where([least = lower](Bounds move) { return move.lower == least; });
  if (sure == analysis.moves.end()) return;
  if (lower >= Score{0}) analysis.proved_move = sure->move;
  const auto possible = first_where([least = lower](Bounds move) { return move.upper >= least; });
  if (lower == upper && (is_weak || sure == possible)) analysis.best = sure->move;
}

}  // namespace

RootSearch::RootSearch(Engine& engine, const Request& request)
    : engine_(engine),
      request_(request),
      job_({request.time_limit, request.interrupt}),
      busy_timeout_({request.time_limit, request.interrupt}) {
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
      bound_distance(board, solution);
      if (is_pressed_for_time()) find_result_first(board, solution);
      narrow_root(board, window(), solution);
      if (request_.detail != Detail::score) {
        const Score score = solution.bounds.lower;
        solution.best = request_.weak ? any_best_move(board, score) : first_best_move(board, score);
      }
    }
  } catch (const Stopped&) {
    solution.stopped = true;
  }
  finish(board, solution);
  if (request_.detail >= Detail::winning_line && solution.best) add_line(board, solution);
  return solution;
}

Solution RootSearch::analyze(const Board& board, const std::function<void(const Solution&)>& hear) {
  Solution solution;
  solution.bounds = first_bounds(board);
  for (const Move move : board.moves()) {
    solution.moves.push_back({move, -first_bounds(board.after(move))});
  }
  // The position is worth its best move, and so no move is worth more than the position.
  const auto update = [&] {
    Bounds best = Bounds::exactly(-Score::infinity());
    for (auto& [move, bounds] : solution.moves) {
      if (move == solution.proved_move) bounds = bounds & Bounds::at_least(proved_score_);
      if (is_pressed_for_time()) bounds = bounds & Bounds::at_most(solution.bounds.upper);
      best = best.or_better(bounds);
    }
    if (!solution.moves.empty()) show(solution.bounds = solution.bounds & best);
    if (hear) hear(solution);
  };
  try {
    visit_root(board);
    update();
    if (is_pressed_for_time()) {
      analyze_in_rounds(board, solution, update);
    } else {
      for (MoveValue& value : solution.moves) narrow_move(board, window(), value, update);
    }
  } catch (const Stopped&) {
    solution.stopped = true;
    update();
  }
  name_best_move(solution, request_.weak);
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

Bounds RootSearch::window() const { return request_.weak ? kResults : Bounds{}; }

/// Other roots keep too little of a search that is broken off for its order to matter.
bool RootSearch::is_pressed_for_time() const {
  return request_.time_limit && root_ == Root::null_windows;
}

Bounds RootSearch::first_bounds(const Board& board) const {
  return window().clamp(engine_.bounds(board));
}

void RootSearch::show(Bounds bounds) { shown_.store(bounds, std::memory_order_relaxed); }

void RootSearch::finish(const Board& board, Solution& solution) {
  if (solution.bounds.upper < solution.bounds.lower) throw Contradiction("about the moves' scores");
  if (solution.best) {
    solution.proved_move.reset();
    solution.line.clear();
  }
  if (solution.best && request_.weak && request_.detail != Detail::score)
    solution.best = purposeful_move(*this, board, solution.bounds.lower.outcome(), *solution.best);
  solution.nodes = job_.nodes();
  solution.seconds = job_.seconds();
  solution.profile = job_.profile();
  const Bounds proved = window().proved_by(solution.bounds);
  engine_.keep(board, proved, solution.nodes);
  if (solution.best) engine_.keep(board.after(*solution.best), -proved, 0);
  if (solution.proved_move && solution.moves.empty())
    engine_.keep(board.after(*solution.proved_move), -Bounds::at_least(proved_score_), 0);
  for (const auto& [move, bounds] : solution.moves) {
    engine_.keep(board.after(move), -window().proved_by(bounds), 0);
  }
}

void RootSearch::visit_root(const Board& board) {
  if (job_.wants_profile()) {
    ProfileStats(job_).visit(board);
  } else {
    NodeCounter(job_).visit(board);
  }
}

/// Finds the score within a window, by MTD(f) if the algorithm takes null windows, and tells
/// `proved` of each step from what is `known`.
template <class Proved>
void RootSearch::narrow(const Board& board, Bounds known, Bounds within, bool is_whole_request,
                        const Proved& proved) {
  known = known & first_bounds(board);
  Bounds bounds = within.clamp(known);
  if (bounds.is_exact()) {
    visit_root(board);
    proved(known);
  } else if (root_ != Root::null_windows) {
    proved(Bounds::exactly(engine_.search(board, within, job_)));
  } else {
    while (!bounds.is_exact()) {
      const Score target = engine_.next_target(bounds, board.empty_cells());
      forecaster_.begin_step(bounds, target, is_whole_request);
      const bool is_result_open = target == Score{1} && bounds.lower < Score{0};
      bounds = bounds & (is_result_open && engine_.estimator() != nullptr
                             ? test_result(board, bounds, is_whole_request)
                             : Bounds::from_test(target, reaches(board, target)));
      forecaster_.end_step();
      proved(known & within.proved_by(bounds));
    }
  }
}

/// Asks whether the side to move wins, or whether it loses. A yes to either makes the other
/// needless, so a short try at the first shows which to ask.
Bounds RootSearch::test_result(const Board& board, Bounds known, bool is_whole_request) {
  constexpr std::uint64_t kNodesForATry = 32768;
  constexpr float kOddsAgainstAWin = 3;
  Score target{1};
  auto reached = job_.try_within(kNodesForATry, [&] { return reaches(board, target); });
  if (!reached) {
    const auto [to_yes, to_no] = job_.nodes_left();
    if (to_yes > kOddsAgainstAWin * to_no) target = Score{0};
    forecaster_.begin_step(known, target, is_whole_request);
    reached = reaches(board, target);
  }
  return Bounds::from_test(target, *reached);
}

void RootSearch::narrow_root(const Board& board, Bounds within, Solution& solution) {
  secure_move(board, solution);
  const bool is_whole_request = within == window() && solution.moves.empty();
  narrow(board, solution.bounds, within, is_whole_request, [&](Bounds bounds) {
    show(solution.bounds = bounds);
    secure_move(board, solution);
  });
}

void RootSearch::narrow_move(const Board& board, Bounds within, MoveValue& value,
                             const std::function<void()>& update) {
  narrow(board.after(value.move), -value.bounds, within, false, [&](Bounds bounds) {
    value.bounds = -bounds;
    update();
  });
}

/// The move behind a win or a draw is looked up at once, while the table holds its proof and there
/// is time left.
void RootSearch::secure_move(const Board& board, Solution& solution) {
  const Score score = solution.bounds.lower;
  if (!is_pressed_for_time() || request_.detail == Detail::score || score <= proved_score_) return;
  if (score.outcome() != proved_score_.outcome()) solution.proved_move.reset();
  solution.proved_move = any_best_move(board, score);
  proved_score_ = score;
}

/// The usual order of targets is the cheapest way to the score, but may come to the result late. It
/// has a small part of the time.
void RootSearch::find_result_first(const Board& board, Solution& solution) {
  constexpr double kNodesForASecond = 100'000;
  if (request_.weak || solution.bounds.is_exact()) return;
  const double nodes = std::min(*request_.time_limit, 1e9) * kNodesForASecond;
  const bool is_done = job_.finishes_within(static_cast<std::uint64_t>(nodes),
                                            [&] { narrow_root(board, window(), solution); });
  if (!is_done) narrow_root(board, kResults, solution);
}

/// Every question gets a few nodes, and then ever more, so that easy answers never wait for hard
/// ones. The position's own result gets as many as all its moves, and a distance few while any
/// result is open.
void RootSearch::analyze_in_rounds(const Board& board, Solution& solution,
                                   const std::function<void()>& update) {
  const auto lacks_result = [](Bounds bounds) { return !kResults.clamp(bounds).is_exact(); };
  const auto count_moves = [&](const auto& test) -> std::uint64_t {
    return std::ranges::count_if(solution.moves, test, &MoveValue::bounds);
  };
  for (std::uint64_t nodes = 1024; count_moves(std::not_fn(&Bounds::is_exact)) > 0; nodes *= 4) {
    const bool lacks_move = count_moves([&](Bounds move) {
                              return move.lower.outcome() >= solution.bounds.lower.outcome();
                            }) == 0;
    if (lacks_result(solution.bounds) || lacks_move) {
      // Among hundreds of moves, the plain ones should not wait for so long a first try.
      const std::uint64_t turns = std::min(count_moves(lacks_result), nodes / 64);
      job_.finishes_within(nodes * turns, [&] { narrow_root(board, kResults, solution); });
      update();
    }
    for (MoveValue& value : solution.moves) {
      if (lacks_result(value.bounds))
        job_.finishes_within(nodes, [&] { narrow_move(board, kResults, value, update); });
    }
    const std::uint64_t share = count_moves(lacks_result) > 0 ? nodes / 4 : nodes * 4;
    for (MoveValue& value : solution.moves) {
      if (!lacks_result(value.bounds) && !value.bounds.is_exact())
        job_.finishes_within(share, [&] { narrow_move(board, window(), value, update); });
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
    if (score >= Score{0}) solution.proved_move = best;
    proved_score_ = score;
    show(solution.bounds = solution.bounds & open);
  }
  solution.bounds = Bounds::exactly(open.lower);
  solution.best = best;
}

bool RootSearch::reaches(const Board& board, Score target) {
  if (const auto known = engine_.bounds(board).reach(target)) return *known;
  return engine_.search(board, {target.previous(), target}, job_) == target;
}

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
/// Requires: the side to move reaches `score`.
Move RootSearch::any_best_move(const Board& board, Score score) {
  if (const auto win = score > Score{0} ? move_winning_within(board, 1) : std::nullopt) return *win;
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

/// To follow a win to its end takes one to three times the nodes that it took to find.
std::uint64_t RootSearch::nodes_for_a_line() const {
  constexpr std::uint64_t kLeastNodes = 1 << 20;
  constexpr std::uint64_t kMostThatAreSoonSpent = 1 << 22;
  const std::uint64_t nodes = kLeastNodes + 4 * job_.nodes();
  return request_.detail == Detail::winning_line ? std::min(nodes, kMostThatAreSoonSpent) : nodes;
}

/// False unless the board is open, and the win's length is found.
bool RootSearch::spell_out_win(const Board& board, Solution& solution) {
  const Outcome outcome = solution.bounds.lower.outcome();
  if (engine_.open_board() == nullptr || outcome == Outcome::draw || board.is_finished())
    return false;
  const Stone winner = outcome == Outcome::win ? board.to_move() : opponent_of(board.to_move());
  const auto follow = [&] { return engine_.open_board()->forced_win(board, winner, job_); };
  solution.forced_win = job_.try_within(nodes_for_a_line(), follow).value_or(std::nullopt);
  if (solution.forced_win) solution.line = solution.forced_win->line;
  return solution.forced_win.has_value();
}

/// There the quickest win is seldom in reach, so any other is worth having first.
void RootSearch::bound_distance(const Board& board, Solution& solution) {
  const bool is_wanted = request_.detail >= Detail::winning_line ||
                         (is_pressed_for_time() && !solution.bounds.is_exact());
  if (request_.weak || !is_wanted || engine_.open_board() == nullptr) return;
  narrow_root(board, kResults, solution);
  if (!spell_out_win(board, solution)) return;
  const Score score = Score::win_in(solution.forced_win->plies, board.empty_cells());
  const bool wins = solution.bounds.lower > Score{0};
  show(solution.bounds =
           solution.bounds & (wins ? Bounds::at_least(score) : Bounds::at_most(-score)));
  if (!wins || score <= proved_score_) return;
  solution.proved_move = solution.line.front();
  proved_score_ = score;
}

void RootSearch::add_line(const Board& board, Solution& solution) {
  try {
    if (request_.weak && spell_out_win(board, solution)) {
      solution.best = solution.line.front();
    } else if (request_.detail == Detail::line) {
      play_on(board, solution);
    } else if (solution.bounds.lower != Score{0}) {
      job_.finishes_within(nodes_for_a_line(), [&] { play_on(board, solution); });
    }
  } catch (const Stopped&) {
    solution.stopped = request_.detail == Detail::line || job_.is_interrupted();
  }
}

void RootSearch::play_on(Board board, Solution& solution) {
  Score score = solution.bounds.lower;
  for (Move move = *solution.best;;) {
    solution.line.push_back(move);
    board.play(move);
    if (board.is_finished()) return;
    score = -score;
    // Without a table, a search that runs out of budget leaves nothing behind.
    const bool has_table = engine_.algorithm().has_table;
    move = has_table ? any_best_move(board, score) : first_best_move(board, score);
    if (request_.weak) move = purposeful_move(*this, board, score.outcome(), move);
  }
}

}  // namespace inarow
