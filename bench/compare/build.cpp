#include "bench/compare/build.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "formats/text.hpp"
#include "inarow/errors.hpp"
#include "verify/judge/engine_process.hpp"

namespace inarow::bench {
namespace {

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

std::string output_of(const Build& build, const std::vector<std::string>& more) {
  std::string command = shell_word(build.program);
  for (const std::string& option : build.options) command += ' ' + shell_word(option);
  for (const std::string& option : more) command += ' ' + shell_word(option);
  FILE* const pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw EngineFault("cannot run " + build.program);
  std::string text;
  std::array<char, 4096> buffer{};
  while (const std::size_t got = std::fread(buffer.data(), 1, buffer.size(), pipe))
    text.append(buffer.data(), got);
  const int status = pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == 2) throw InputError("refused: " + command);
  if (status != 0) throw EngineFault("failed: " + command);
  return text;
}

/// While it lives, new processes run on one core. Cores differ in their neighbours, and on a shared
/// machine that is most of the noise between two runs.
class OnOneCore {
 public:
  explicit OnOneCore(int core) {
    sched_getaffinity(0, sizeof(all_), &all_);
    cpu_set_t one{};
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof(one), &one);
  }
  ~OnOneCore() { sched_setaffinity(0, sizeof(all_), &all_); }

 private:
  cpu_set_t all_{};
};

/// Each name as it is listed, by its plain name.
std::map<std::string, std::string> benchmarks_of(const Build& build) {
  const std::string list = output_of(build, {"--benchmark_list_tests=true"});
  std::map<std::string, std::string> names;
  for (const std::string_view name : split(list, "\n")) names[plain_name(std::string(name))] = name;
  return names;
}

}  // namespace

std::optional<std::string> Build::program_at(const std::string& path) {
  std::filesystem::path program = std::filesystem::absolute(path);
  if (std::filesystem::is_directory(program)) program /= "inarow-bench";
  if (!std::filesystem::is_regular_file(program) || access(program.c_str(), X_OK) != 0)
    return std::nullopt;
  // Some file systems mark every file as a program.
  const int first = std::ifstream(program).get();
  return first == '\x7f' || first == '#' ? std::optional(program.string()) : std::nullopt;
}

std::map<std::string, Verdict> run_interleaved(Build& before, Build& after,
                                               const SamplingPlan& plan) {
  const std::array listed{benchmarks_of(before), benchmarks_of(after)};
  std::vector<std::string> names;
  for (const auto& [name, whole_name] : listed[0]) {
    if (listed[1].contains(name)) names.push_back(name);
  }
  if (const auto left_out = listed[0].size() + listed[1].size() - 2 * names.size(); left_out > 0) {
    fmt::print(stderr, "warning: {} benchmarks are in only one of the builds\n", left_out);
  }
  const int core = sched_getcpu();
  const auto run = [&](const std::string& name, bool is_after) -> const Samples& {
    Build& build = is_after ? after : before;
    // Its first run tells whether a benchmark needs more.
    std::optional<OnOneCore> pinned;
    if (build.results.samples.contains(name) && !build.results.samples[name].uses_threads)
      pinned.emplace(core);
    build.results.add(output_of(build, {exact_filter(listed[is_after ? 1 : 0].at(name)),
                                        "--benchmark_repetitions=1", "--benchmark_format=json"}),
                      build.program);
    const Samples& samples = build.results.samples.at(name);
    if (isatty(STDERR_FILENO) != 0)
      fmt::print(stderr, "\x1b[Kround {}: {}\r", samples.seconds.size(), printable(name));
    return samples;
  };
  return sample_until_decided(names, plan, run);
}

}  // namespace inarow::bench
