#include "bench/compare/compare.hpp"

#include <fmt/format.h>

#include "bench/compare/build.hpp"
#include "formats/text.hpp"
#include "inarow/errors.hpp"

namespace inarow::bench {
namespace {

using Verdicts = std::map<std::string, Verdict>;

int print_verdicts(const Results& before, const Results& after, const Verdicts& verdicts,
                   double margin) {
  if (verdicts.empty()) throw InputError("the two have no benchmark in common");
  for (const std::string& difference : differences(before, after))
    fmt::print(stderr, "warning: {}\n", difference);

  constexpr std::string_view kRow = "{:<40} {:>9} {:>9} {:>6} {:>15} {:>6} {:>9} {:>5}  {}\n";
  fmt::print(kRow, "benchmark", "before", "after", "time", "99% interval", "nodes", "time/node",
             "runs", "verdict");
  std::map<Change, int> tally;
  for (const auto& [name, verdict] : verdicts) {
    const std::vector<double>& old_runs = before.samples.at(name).seconds;
    const std::vector<double>& new_runs = after.samples.at(name).seconds;
    const auto& [time, interval] = verdict.time;
    const auto ratio = [](double value) { return fmt::format("{:.3f}", value); };
    fmt::print(kRow, printable(name), duration_text(median(old_runs)),
               duration_text(median(new_runs)), ratio(time),
               interval ? ratio(interval->low) + " to " + ratio(interval->high) : "-",
               verdict.nodes ? ratio(*verdict.nodes) : "-",
               verdict.nodes ? ratio(time / *verdict.nodes) : "-",
               std::min(old_runs.size(), new_runs.size()), verdict.in_words());
    ++tally[verdict.change];
  }
  fmt::print("\n{} faster, {} slower, {} with no evidence of a change beyond {:g}%",
             tally[Change::faster], tally[Change::slower],
             tally[Change::no_evidence] + tally[Change::same], 100 * margin);
  if (tally[Change::same] > 0) {
    fmt::print(", of which {} the same within {:g}%", tally[Change::same],
               100 * Verdict::kMarginsForSame * margin);
  }
  fmt::print("\n");
  return tally[Change::slower];
}

int compare_files(const Comparison& comparison) {
  if (!comparison.options.empty())
    throw InputError(comparison.options.front() + " applies only to builds");
  const Results before = Results::from_path(comparison.before);
  const Results after = Results::from_path(comparison.after);
  std::vector<std::string> names;
  bool is_one_process = true;
  for (const auto& [name, runs] : before.samples) {
    if (!after.samples.contains(name)) continue;
    names.push_back(name);
    is_one_process &= runs.seconds.size() == 1 || after.samples.at(name).seconds.size() == 1;
  }
  if (const auto left_out = before.samples.size() + after.samples.size() - 2 * names.size()) {
    fmt::print(stderr, "warning: {} benchmarks are in only one of the files\n", left_out);
  }
  if (is_one_process && !names.empty()) {
    fmt::print(stderr,
               "warning: a file is one process, which cannot show the noise between processes; for "
               "an interval, compare two builds, or two folders of files\n");
  }
  // The machine drifts between runs that are not interleaved, and none of them can show by how
  // much.
  const double margin = comparison.margin_percent.value_or(is_one_process ? 25 : 5) / 100;
  Verdicts verdicts;
  for (const std::string& name : names) {
    verdicts[name] = Verdict::of(before.samples.at(name), after.samples.at(name), false, margin,
                                 kRisk / static_cast<double>(names.size()));
    if (is_one_process && !verdicts[name].time.interval)
      verdicts[name].judge_by_margin_alone(margin);
  }
  return print_verdicts(before, after, verdicts, margin);
}

}  // namespace

int compare(const Comparison& comparison) {
  const auto old_program = Build::program_at(comparison.before);
  const auto new_program = Build::program_at(comparison.after);
  if (!old_program && !new_program) return compare_files(comparison);
  if (!old_program || !new_program) {
    throw InputError(fmt::format("{} is not a build; give two builds or two result files",
                                 old_program ? comparison.after : comparison.before));
  }
  Build before{*old_program, comparison.options};
  Build after{*new_program, comparison.options};
  SamplingPlan plan = comparison.plan;
  plan.margin = comparison.margin_percent.value_or(100 * plan.margin) / 100;
  const Verdicts verdicts = run_interleaved(before, after, plan);
  return print_verdicts(before.results, after.results, verdicts, plan.margin);
}

}  // namespace inarow::bench
