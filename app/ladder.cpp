#include <map>

#include "app/console.hpp"
#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "verify/sampling/selection.hpp"

namespace inarow::app {
namespace {

constexpr std::string_view kRungRow = "{:<18} {:>8} {:>5} {:>14} {:>9} {:>8} {:>9} {:>11}{}\n";

/// One table of algorithms on one position, or on a batch.
class Ladder {
 public:
  Ladder(const Arguments& arguments, std::string word, std::vector<Board> boards)
      : arguments_(arguments), word_(std::move(word)), boards_(std::move(boards)) {
    constexpr double kDefaultSeconds = 10;
    request_.time_limit = arguments.time_limit.value_or(kDefaultSeconds);
    request_.on_progress = [this](const Progress& now) { progress_.show(describe(now)); };
  }

  /// Prints a row, beside the row of `baseline` if there was one. False if it was stopped.
  bool climb(std::string_view algorithm, int threads, std::string_view baseline) {
    if (interrupted()) return false;
    Engine engine(notation_.rules,
                  {algorithm, threads, arguments_.solver.memory, arguments_.solver.switched_off});
    const Solution solution = quickest(engine);
    std::optional<double> speed_up;
    if (!solution.stopped && seconds_.contains(baseline))
      speed_up = seconds_[baseline] / solution.seconds;
    if (!solution.stopped) seconds_[algorithm] = solution.seconds;
    progress_.clear();
    show(engine, solution, speed_up);
    return !solution.stopped;
  }

 private:
  /// A short run is mostly noise and first touches of memory, so it is repeated from cold tables.
  Solution quickest(Engine& engine) {
    constexpr int kMostRuns = 50;
    const auto enough_seconds = [](int runs) { return runs < 3 ? 2 : 0.2; };
    const Stopwatch stopwatch;
    Solution best = solve_all(engine);
    for (int run = 1; run < kMostRuns && stopwatch.seconds() < enough_seconds(run) && !best.stopped;
         ++run) {
      engine.clear();
      const Solution again = solve_all(engine);
      if (!again.stopped && again.seconds < best.seconds) best = again;
    }
    return best;
  }

  Solution solve_all(Engine& engine) {
    if (boards_.size() == 1) return engine.solve(boards_.front(), request_);
    const Stopwatch stopwatch;
    Solution total;
    engine.run_each(boards_, [&](const Board& board) {
      const Solution each = engine.solve(board, request_);
      return [&total, nodes = each.nodes, stopped = each.stopped] {
        total.nodes += nodes;
        total.stopped |= stopped;
      };
    });
    total.seconds = stopwatch.seconds();
    return total;
  }

  void show(const Engine& engine, const Solution& solution, std::optional<double> speed_up) const {
    const std::string_view name = engine.algorithm().name;
    const bool is_batch = boards_.size() > 1;
    if (arguments_.json) {
      Json row{{"algorithm", name}};
      row.update(is_batch ? Json{{"positions", boards_.size()},
                                 {"nodes", solution.nodes},
                                 {"seconds", solution.seconds}}
                          : as_json({notation_, word_, boards_[0], solution, arguments_.weak}));
      row.update({{"game", game_name(notation_.rules)},
                  {"threads", engine.threads()},
                  {"speed_up", speed_up ? Json(*speed_up) : Json()}});
      return print_json(row);
    }
    const std::string row =
        fmt::format(kRungRow, name, is_batch ? "-" : score_word(solution.bounds),
                    solution.best ? notation_.move_name(*solution.best) : "-",
                    with_commas(solution.nodes), duration_text(solution.seconds), engine.threads(),
                    speed_up ? fmt::format("{:.2f}x", *speed_up) : "",
                    speed_up ? fmt::format("{:.0f}%", 100 * *speed_up / engine.threads()) : "",
                    speed_up.value_or(1) < 1 && engine.threads() > 1 ? "  threads lose" : "");
    print(fmt::format("{}\n", trim(row)));
  }

  const Arguments& arguments_;
  std::string word_;
  std::vector<Board> boards_;
  Notation notation_{boards_.front().rules(), arguments_.notation.zero_based};
  Request request_ = arguments_.request(Detail::best_move);
  ProgressLine progress_{arguments_.progress};
  std::map<std::string_view, double> seconds_;
};

}  // namespace

Status ladder(const Arguments& arguments) {
  const bool is_tour = !arguments.notation.rules && arguments.position.empty();
  const int threads = arguments.solver.threads;
  bool is_whole = true;
  const auto heading = [&](std::string_view text) {
    if (is_tour && !arguments.json && !interrupted()) print(fmt::format("\n{}\n", text));
  };
  const auto climb = [&](const Board& board, const std::string& word, bool needs_table) {
    Ladder rungs(arguments, word, {board});
    for (const AlgorithmInfo& each : algorithms()) {
      if (each.name == "dfpn" || (needs_table && !each.has_table)) continue;
      is_whole &= rungs.climb(each.name, each.uses_threads() ? threads : 1, each.sequential);
    }
  };

  const Board board = arguments.read_position().board;
  if (!arguments.json) {
    print(fmt::format(kRungRow, "algorithm", "score", "best", "nodes", "time", "threads",
                      "speed-up", "efficiency", ""));
  }
  heading("The empty 3x3");
  climb(board, arguments.read_position().word, false);
  if (!is_tour) return status_after(!is_whole);

  Job job;
  const auto positions = every_position({board.rules()}, job);
  std::vector<Board> boards;
  for (const PackedBoard each : *positions) boards.push_back(each.unpack(board.rules()));
  heading(fmt::format("All {} of the 3x3, as a batch", counted(boards.size(), "position")));
  Ladder batch(arguments, "", boards);
  for (const int count : {1, threads}) is_whole &= batch.climb("minimax", count, "minimax");

  heading(fmt::format("The empty {}, where a table leaves enough work to share",
                      game_name(kLargerLadderBoard)));
  climb(Board(kLargerLadderBoard), "start", true);
  return status_after(!is_whole);
}

}  // namespace inarow::app
