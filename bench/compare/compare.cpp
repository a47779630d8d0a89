#include "bench/compare/compare.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>

#include "bench/compare/verdict.hpp"
#include "core/errors.hpp"
#include "formats/text.hpp"
#include "verify/engine_process.hpp"

namespace inarow::bench {
namespace {

/// The program, if the path is a build.
std::optional<std::string> program_at(const std::string& path) {
  if (std::filesystem::is_directory(path)) {
    const std::string program = std::filesystem::absolute(path) / "inarow-bench";
    if (!std::filesystem::exists(program)) throw InputError(path + " holds no inarow-bench");
    return program;
  }
  if (!std::filesystem::is_regular_file(path) || access(path.c_str(), X_OK) != 0)
    return std::nullopt;
  // Some file systems mark every file as a program.
  const int first = std::ifstream(path).get();
  if (first != '\x7f' && first != '#') return std::nullopt;
  return std::filesystem::absolute(path);
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string exact_filter(std::string_view name) {
  std::string filter = "--benchmark_filter=^";
  for (const char c : name) {
    if (std::string_view(".[]()*+?{}|^$\\").find(c) != std::string_view::npos) filter += '\\';
    filter += c;
  }
  return filter + '$';
}

struct Build {
  std::string program;
  const std::vector<std::string>& options;
  Results results{};

  std::string output(const std::vector<std::string>& more) const {
    std::string command = shell_word(program);
    for (const std::string& option : options) command += ' ' + shell_word(option);
    for (const std::string& option : more) command += ' ' + shell_word(option);
    FILE* const pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) throw EngineFault("cannot run " + program);
    std::string text;
    std::array<char, 4096> buffer{};
    while (const std::size_t got = std::fread(buffer.data(), 1, buffer.size(), pipe))
      text.append(buffer.data(), got);
    const int status = pclose(pipe);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 2) throw InputError("refused: " + command);
    if (status != 0) throw EngineFault("failed: " + command);
    return text;
  }

  std::vector<std::string> benchmarks() const {
    const std::string list = output({"--benchmark_list_tests=true"});
    const auto names = split(list, "\n");
    return {names.begin(), names.end()};
  }

  void run(const std::string& name) {
    results.add(
        output({exact_filter(name), "--benchmark_repetitions=1", "--benchmark_format=json"}),
        program);
  }
};

bool is_precise(const Samples& before, const Samples& after) {
  constexpr double kWidth = 1.06;
  constexpr std::size_t kLeastPairs = 10;
  const auto interval = paired_ratio(before.seconds, after.seconds).interval;
  return before.seconds.size() >= kLeastPairs && interval &&
         interval->high / interval->low < kWidth;
}

/// Each pair of runs is back to back and in random order, so that whatever else the machine does
/// falls on both alike. A benchmark leaves once its interval is narrow, whatever it says: stopping
/// on a verdict would find differences that are not there.
void run_interleaved(Build& before, Build& after, int max_rounds) {
  std::vector<std::string> open = before.benchmarks();
  const std::vector<std::string> others = after.benchmarks();
  const auto is_lacking = [&](const std::string& name) {
    return std::find(others.begin(), others.end(), name) == others.end();
  };
  const std::size_t lacking = std::erase_if(open, is_lacking);
  if (const std::size_t left_out = lacking + others.size() - open.size(); left_out > 0) {
    fmt::print(stderr, "warning: {} benchmarks are in only one of the builds\n", left_out);
  }
  std::mt19937 random(std::random_device{}());
  for (int round = 1; round <= max_rounds && !open.empty(); ++round) {
    if (isatty(STDERR_FILENO) != 0)
      fmt::print(stderr, "round {}: {} benchmarks\n", round, open.size());
    for (const std::string& name : open) {
      const bool swapped = random() % 2 == 0;
      (swapped ? after : before).run(name);
      (swapped ? before : after).run(name);
    }
    std::erase_if(open, [&](const std::string& name) {
      return is_precise(before.results.samples.at(plain_name(name)),
                        after.results.samples.at(plain_name(name)));
    });
  }
}

int print_verdicts(const Results& before, const Results& after, bool paired, double margin) {
  for (const std::string& difference : differences(before, after))
    fmt::print(stderr, "warning: {}\n", difference);
  std::vector<std::string> names = before.names;
  std::erase_if(names, [&](const std::string& name) { return !after.samples.contains(name); });
  if (names.empty()) throw InputError("the two have no benchmark in common");
  if (const auto left_out = before.names.size() + after.names.size() - 2 * names.size();
      left_out > 0) {
    fmt::print(stderr, "warning: {} benchmarks are in only one of the files\n", left_out);
  }
  std::sort(names.begin(), names.end());

  constexpr std::string_view kRow = "{:<40} {:>9} {:>9} {:>6} {:>15} {:>6} {:>9}  {}\n";
  fmt::print(kRow, "benchmark", "before", "after", "time", "99% interval", "nodes", "time/node",
             "verdict");
  std::map<Change, int> tally;
  for (const std::string& name : names) {
    const Samples& old_runs = before.samples.at(name);
    const Samples& new_runs = after.samples.at(name);
    const Verdict verdict = Verdict::of(old_runs, new_runs, paired, margin);
    const auto& [time, interval] = verdict.time;
    const auto ratio = [](double value) { return fmt::format("{:.3f}", value); };
    fmt::print(kRow, printable(name), duration_text(median(old_runs.seconds)),
               duration_text(median(new_runs.seconds)), ratio(time),
               interval ? ratio(interval->low) + " to " + ratio(interval->high) : "-",
               verdict.nodes ? ratio(*verdict.nodes) : "-",
               verdict.nodes ? ratio(time / *verdict.nodes) : "-", verdict.in_words());
    ++tally[verdict.change];
  }
  fmt::print("\n{} faster, {} slower, {} with no evidence of a change beyond {:g}%\n",
             tally[Change::faster], tally[Change::slower], tally[Change::no_evidence],
             100 * margin);
  return tally[Change::slower];
}

}  // namespace

int compare(const Comparison& comparison) {
  const auto old_program = program_at(comparison.before);
  const auto new_program = program_at(comparison.after);
  if (old_program && new_program) {
    Build before{*old_program, comparison.options};
    Build after{*new_program, comparison.options};
    run_interleaved(before, after, comparison.max_rounds);
    return print_verdicts(before.results, after.results, true,
                          comparison.margin_percent.value_or(1) / 100);
  }
  if (old_program || new_program) {
    throw InputError(fmt::format("{} is not a build; give two builds or two result files",
                                 old_program ? comparison.after : comparison.before));
  }
  if (!comparison.options.empty())
    throw InputError(comparison.options.front() + " applies only to builds");
  const Results before = Results::from_file(comparison.before);
  const Results after = Results::from_file(comparison.after);
  // The machine drifts between two runs, and no repetition within one can show by how much.
  return print_verdicts(before, after, false, comparison.margin_percent.value_or(5) / 100);
}

}  // namespace inarow::bench
