#include "verify/sampling/decisive.hpp"

#include <algorithm>
#include <set>

#include "engine/root_search.hpp"

namespace inarow {
namespace {

struct Find {
  std::optional<Case> solved{};
  std::vector<Move> moves{};
  bool ran_out_of_time = false;
};

/// About a hundredth of a second.
std::uint64_t quick_nodes(const Rules& rules) {
  if (rules.is_free_placement()) return 1'000;
  return rules.has_column_moves() && !rules.misere && rules.cells() < 50 ? 100'000 : 25'000;
}

bool has_a_choice(const PlausiblePlay& play, const Board& board) {
  const std::vector<Move> moves = play.sensible_moves(board);
  return moves.size() > 1 && !board.after(moves.front()).is_finished();
}

/// The position's analysis if the move loses its result. Most do not, which costs far less to find.
std::optional<Case> analyze_if_blunder(RootSearch& root, const Board& board, Move move) {
  const Board after = board.after(move);
  if (!root.reaches(after, Score{0})) return std::nullopt;
  if (!root.reaches(board, Score{root.reaches(after, Score{1}) ? 0 : 1})) return std::nullopt;
  const Solution analysis = root.analyze(board);
  if (analysis.stopped) throw Stopped();
  return Case{board, analysis.bounds.lower, analysis.moves};
}

/// Looks for a blunder in one game: where a plausible move is wrong, luck helps an engine least.
/// A ply that is too hard rules out the earlier ones.
Find find_in_a_game(Engine& solver, const PlausiblePlay& play, const DecisiveSample& sample,
                    const Request& request, std::mt19937_64& random) {
  std::vector<Move> game = play.game(random);
  std::vector<Board> boards;
  Board board(solver.rules());
  for (const Move move : game) {
    const int ply = board.stones();
    if (ply >= sample.selection.first_ply && ply <= sample.selection.last_ply &&
        has_a_choice(play, board))
      boards.push_back(board);
    board.play(move);
  }
  // A game's last blunder tends to be shallow, and those tell weak engines apart.
  const bool goes_backwards = random() % 2 == 0;
  Find nothing;
  while (!boards.empty()) {
    const auto tried = boards.end() - 1 -
                       (goes_backwards ? 0 : static_cast<std::ptrdiff_t>(random() % boards.size()));
    RootSearch root(solver, request);
    const auto analyze = [&] { return analyze_if_blunder(root, *tried, game[tried->stones()]); };
    std::optional<std::optional<Case>> answer;
    try {
      answer = sample.only_quick ? root.job().try_within(quick_nodes(solver.rules()), analyze)
                                 : analyze();
    } catch (const Stopped&) {
      if (root.job().is_interrupted()) throw;
      nothing.ran_out_of_time = true;
    }
    if (answer && *answer) {
      game.resize(tried->stones());
      return Find{*answer, game};
    }
    boards.erase(answer ? tried : boards.begin(), tried + 1);
  }
  return nothing;
}

}  // namespace

bool is_decisive(const PlausiblePlay& play, const Case& solved) {
  if (!has_a_choice(play, solved.board)) return false;
  const std::vector<Move> right = solved.best_moves(true);
  const std::vector<Move> sensible = play.sensible_moves(solved.board);
  return std::any_of(sensible.begin(), sensible.end(),
                     [&](Move move) { return std::count(right.begin(), right.end(), move) == 0; });
}

std::size_t draw_decisive(Engine& solver, const DecisiveSample& sample, const Request& request,
                          const std::function<void(const Case&, const std::vector<Move>&)>& take) {
  constexpr int kMostFailures = 500;
  constexpr int kMostTimeouts = 20;
  constexpr std::size_t kScoutBytes = std::size_t{1} << 20;
  const Rules& rules = solver.rules();
  const PlausiblePlay play(rules);
  const SymmetryClasses classes(rules);
  std::set<PackedBoard> seen;
  int failures = 0;
  int timeouts = 0;
  std::atomic<bool> is_over = sample.count == 0;

  const auto deliver = [&](const Find& find) {
    if (is_over) return;
    ++failures;
    if (!find.solved && find.ran_out_of_time && ++timeouts == kMostTimeouts)
      throw LimitError(
          "game after game was not solved in the time allowed; start at a later ply, or allow "
          "more");
    if (find.solved) {
      const PackedBoard packed = PackedBoard::of(find.solved->board);
      if (seen.insert(sample.selection.one_per_class ? classes.representative(packed) : packed)
              .second) {
        take(*find.solved, find.moves);
        failures = timeouts = 0;
      }
    }
    is_over = seen.size() == sample.count || failures == kMostFailures;
  };
  std::mt19937_64 seeds(sample.seed);
  solver.run_batch([&]() -> Engine::BatchItem {
    if (is_over) return nullptr;
    return [&, seed = seeds()]() -> std::function<void()> {
      if (is_over) return [] {};
      if (Job::Limits{std::nullopt, request.interrupt}.is_interrupted()) throw Stopped();
      // Only a table of its own makes a game's nodes independent of the other games.
      std::optional<Engine> sampler;
      if (sample.only_quick) sampler.emplace(rules, EngineOptions{"best", 1, kScoutBytes});
      std::mt19937_64 random(seed);
      return [&, find = find_in_a_game(sampler ? *sampler : solver, play, sample, request,
                                       random)] { deliver(find); };
    };
  });
  return seen.size();
}

}  // namespace inarow
