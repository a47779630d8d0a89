#include <fmt/format.h>
#include <unistd.h>

#include "bench/compare/result_file.hpp"
#include "bench/compare/statistics.hpp"
#include "bench/harness.hpp"
#include "formats/text.hpp"

namespace inarow::bench {
namespace {

class OrderedTable final : public benchmark::BenchmarkReporter {
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration && run.iterations > 0)
        runs_[run.family_index].push_back(run);
    }
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "{} done\r", runs_.size());
  }

  void Finalize() override {
    constexpr std::string_view kRow = "{:<46} {:>9} {:>6} {:>13} {:>8} {:>9} {:>11}{}";
    fmt::print("\n{}\n", fmt::format(kRow, "benchmark", "time", "range", "nodes", "threads",
                                     "speed-up", "efficiency", ""));
    std::map<std::pair<std::string, double>, double> rung_seconds;
    for (const auto& [index, runs] : runs_) {
      std::vector<double> times;
      for (const Run& run : runs) times.push_back(run.real_accumulated_time / run.iterations);
      const double seconds = median(times);
      const auto [least, most] = std::minmax_element(times.begin(), times.end());
      const std::string name = plain_name(runs.front().benchmark_name());
      const std::string experiment = name.substr(0, name.find('/', name.find('/') + 1));
      benchmark::UserCounters counters = runs.front().counters;
      const double threads = std::max<double>(1, counters["workers"]);
      if (counters["rung"] > 0) rung_seconds[{experiment, counters["rung"]}] = seconds;
      const double speed_up = rung_seconds[{experiment, counters["baseline"]}] / seconds;
      const std::string row =
          fmt::format(kRow, name, duration_text(seconds),
                      fmt::format("{:.0f}%", 100 * (*most - *least) / seconds),
                      counters["nodes"] > 0 ? with_commas(counters["nodes"]) : "-", threads,
                      speed_up > 0 ? fmt::format("{:.2f}x", speed_up) : "",
                      speed_up > 0 ? fmt::format("{:.0f}%", 100 * speed_up / threads) : "",
                      speed_up > 0 && speed_up < 1 ? "  threads lose" : "");
      fmt::print("{}\n", trim(row));
    }
  }

  std::map<std::int64_t, std::vector<Run>> runs_;
};

}  // namespace

std::unique_ptr<benchmark::BenchmarkReporter> ordered_table() {
  return std::make_unique<OrderedTable>();
}

}  // namespace inarow::bench
