#include "app/console.hpp"
#include "engine/perft.hpp"

namespace inarow::app {
namespace {

constexpr std::string_view kRow = "{:>5} {:>14} {:>14} {:>14} {:>22}\n";

std::string row_of(const std::string& name, const PositionCounts& counts) {
  return fmt::format(kRow, name, with_commas(counts.positions), with_commas(counts.up_to_symmetry),
                     with_commas(counts.finished), with_commas(counts.games));
}

Json json_of(const PositionCounts& counts) {
  return {
      {"positions", counts.positions}, {"up_to_symmetry", counts.up_to_symmetry},
      {"finished", counts.finished},   {"finished_up_to_symmetry", counts.finished_up_to_symmetry},
      {"games", counts.games},         {"x_wins", counts.x_wins},
      {"o_wins", counts.o_wins},       {"draws", counts.draws}};
}

}  // namespace

Status count(const Arguments& arguments) {
  const Rules rules = arguments.written_notation().rules;
  const EngineOptions& options = arguments.solver;
  Workers workers(options.threads);
  const std::size_t memory =
      options.memory != 0 ? std::min(options.memory, available_memory()) : spare_memory();
  PositionCounts total;
  Json per_ply = Json::array();
  ProgressLine progress(arguments.progress);
  std::atomic<int> ply = 0;
  Job job({arguments.time_limit, &interrupted()});
  job.report_with([&] { progress.show(fmt::format("counting ply {}", ply.load())); });

  if (!arguments.json) {
    print(fmt::format(kRow, "ply", "positions", "up to symmetry", "finished", "games"));
  }
  std::string obstacle;
  try {
    perft(rules, arguments.plies.value_or(rules.cells()), memory, workers, job,
          [&](const PositionCounts& counts) {
            total += counts;
            per_ply.push_back(json_of(counts));
            per_ply.back()["ply"] = ply.load();
            progress.clear();
            if (!arguments.json) print(row_of(std::to_string(ply), counts));
            ++ply;
          });
  } catch (const Stopped&) {
    obstacle = interrupted() ? "interrupted" : "the time limit was reached";
  } catch (const LimitError& error) {
    obstacle = error.what();
  }
  progress.clear();

  if (arguments.json) {
    Json answer = json_of(total);
    answer["complete"] = obstacle.empty();
    answer["per_ply"] = per_ply;
    print_json(answer);
  } else {
    print(row_of("total", total));
    print(fmt::format("\nOf the games, X wins {}, O wins {}, and {} are drawn.\n",
                      with_commas(total.x_wins), with_commas(total.o_wins),
                      with_commas(total.draws)));
  }
  if (!obstacle.empty())
    complain(fmt::format("{}; the totals end before ply {}", obstacle, ply.load()));
  return status_after(!obstacle.empty());
}

}  // namespace inarow::app
