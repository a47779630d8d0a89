#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "api/techniques.hpp"
#include "bench/compare/compare.hpp"
#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "formats/distinct_files.hpp"
#include "formats/options.hpp"
#include "verify/judge/engine_process.hpp"

namespace inarow::bench {
namespace {

constexpr const char* kFooter = R"(Every --benchmark_ flag of Google Benchmark works too. Examples:
  inarow-bench --benchmark_filter=ladder/3x3
  inarow-bench --full --benchmark_out=run.json
  inarow-bench --game connect4 --input positions.txt --peer 'other=./other-solver'
  inarow-bench compare old/build new/build --benchmark_filter=suites)";

constexpr const char* kFullAdds =
    "the hard suites, larger boards up to Connect Four and Qubic with their proofs, up to 256 "
    "simulated workers, and 9 repetitions in place of 5; it takes about half an hour";

/// A part of a benchmark's name, which also names files.
std::string as_name(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; },
      '_');
  return text;
}

std::vector<Peer> parse_peers(const std::vector<std::string>& texts) {
  std::vector<Peer> peers;
  std::set<std::string> names{"inarow"};
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals >= text.size() - 1 || text.empty()) {
      throw InputError(fmt::format("--peer: '{}' is not NAME=COMMAND", printable(text)));
    }
    peers.push_back({as_name(text.substr(0, equals)), text.substr(equals + 1)});
    if (!names.insert(peers.back().name).second) {
      throw InputError(fmt::format("--peer: the name '{}' is taken", peers.back().name));
    }
  }
  return peers;
}

void add_race_options(CLI::App& app, Race& race) {
  const OptionAdder option{app};
  auto* const input = option("--input", "FILE", race.path, "Time this file of positions alone");
  for (CLI::Option* const each :
       {option("--game", "SPEC", race.notation.rules, "Its game", parse_game),
        option("--format", "NAME", race.notation.format, "Its format, as for inarow solve",
               parse_input_format),
        option("--column", "NAME", race.notation.column, "Its column of positions"),
        app.add_flag("--zero-based", race.notation.zero_based,
                     "Its numbers, and the peers', count from 0"),
        app.add_flag("--weak", race.weak, "Ask only for win, draw or loss"),
        option("--first", "N", race.first, "Only its first positions", within(1, 1'000'000'000)),
        option("--name", "TEXT", race.name, "Its name in the results; default: the file's"),
        option("--threads", "N", race.solver.threads, "Default: 1", kParseThreads),
        option("--memory", "SIZE", race.solver.memory, "Default: 64M", parse_memory),
        app.add_flag("--simulate", race.is_simulated, "Predict the time of so many threads"),
        option("--algorithm", "NAME", race.solver.algorithm, "Default: best",
               [](std::string_view name) { return parse_choice(name, algorithms()); }),
        option("--without", "NAME[,NAME]", race.solver.switched_off, "Switch these techniques off",
               api::read_techniques),
        app.add_option_function<std::vector<std::string>>(
               "--peer", [&](const auto& texts) { race.peers = parse_peers(texts); },
               "Race an outside engine on it")
            ->type_name("NAME=COMMAND")
            ->allow_extra_args(false),
        option("--peer-timeout", "SECONDS", race.peer_timeout, "For one answer; default: 600",
               parse_amount),
        option("--peer-budget", "SECONDS", race.peer_budget,
               "For a verdict on each later peer against the first; default: 60", parse_amount),
        option("--peer-cutoff", "RATIO", race.peer_cutoff,
               "Stop a peer that has taken this many times our time", parse_amount),
        app.add_flag("--send-start", race.sends_start,
                     "Send peers the empty board as `start`, not as an empty line")}) {
    each->needs(input);
  }
  app.get_option("--simulate")->excludes("--peer");
}

/// They come before the user's flags, which so override them.
std::vector<std::string> default_flags(Scale scale, bool is_race) {
  const auto min_time = [](double seconds) {
    return fmt::format("--benchmark_min_time={}{}", seconds, INAROW_MIN_TIME_UNIT);
  };
  if (scale == Scale::check) return {min_time(0)};
  if (is_race) return {};
  return {"--benchmark_enable_random_interleaving=true",
          min_time(scale == Scale::full ? 0.1 : 0.05),
          scale == Scale::full ? "--benchmark_repetitions=9" : "--benchmark_repetitions=5"};
}

/// Google Benchmark writes over whatever file it is given.
void need_safe_output(const std::optional<Race>& race, const std::vector<std::string>& flags) {
  constexpr std::string_view kFlag = "--benchmark_out=";
  const char* const of_environment = std::getenv("BENCHMARK_OUT");
  std::string path = of_environment != nullptr ? of_environment : "";
  for (const std::string& flag : flags) {
    if (flag.starts_with(kFlag)) path = flag.substr(kFlag.size());
  }
  need_no_store_at(path);
  if (race && !path.empty())
    need_distinct_files({{"--input", race->path}}, {{"--benchmark_out", path}});
}

void add_experiments([[maybe_unused]] Scale scale, [[maybe_unused]] bool is_long) {
#ifdef INAROW_HAS_ONE_SEARCH
  throw InputError("a build with one search times only an --input");
#else
  if (is_long) {
    add_solved(std::nullopt);
    add_long_runs();
    add_threads_on_long_solves();
    add_calibration();
    return;
  }
  add_primitives();
  add_ladder();
  add_ablation(scale);
  add_scaling(scale);
  add_suites(scale);
  add_proofs(scale);
  add_proof_numbers(scale);
  add_solved(scale);
#endif
}

int run_benchmarks(const char* program, Scale scale, bool is_long, std::optional<Race> race,
                   const std::vector<std::string>& flags) {
  need_safe_output(race, flags);
  std::vector<std::string> words = default_flags(scale, race.has_value());
  words.insert(words.begin(), program);
  words.insert(words.end(), flags.begin(), flags.end());
  std::vector<char*> pointers(words.size());
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](std::string& word) { return word.data(); });
  int count = static_cast<int>(pointers.size());
  benchmark::Initialize(&count, pointers.data());
  if (benchmark::ReportUnrecognizedArguments(count, pointers.data())) return 2;

  record_context(scale, race);
  std::function<std::string()> verdicts_on_peers;
  if (race) {
    if (race->is_simulated && race->solver.algorithm == "parallel_minimax")
      throw InputError(
          "--simulate: parallel_minimax calls oneTBB itself, so it cannot be simulated");
    race->name = as_name(race->name.empty() ? std::filesystem::path(race->path).stem().string()
                                            : race->name);
    verdicts_on_peers = add_race(*race);
  } else {
    add_experiments(scale, is_long);
  }
  const auto has_flag = [&](std::string_view part) {
    return std::any_of(flags.begin(), flags.end(),
                       [&](const std::string& flag) { return flag.find(part) != flag.npos; });
  };
  const bool is_library_display = race || is_long || has_flag("--benchmark_format") ||
                                  has_flag("--benchmark_list") || has_flag("aggregates_only");
  const std::size_t matched =
      benchmark::RunSpecifiedBenchmarks(is_library_display ? nullptr : ordered_table().get());
  benchmark::Shutdown();
  if (matched == 0) return 2;
  // Output that a program reads stays as it is.
  if (race) fmt::print(has_flag("--benchmark_format") ? stderr : stdout, "{}", verdicts_on_peers());
  if (!is_library_display && scale == Scale::quick)
    fmt::print("\nTimes are medians of a quick run. --full adds {}.\n", kFullAdds);
  return has_failed() ? 1 : 0;
}

int run(int argc, char** argv) {
  CLI::App app("Benchmarks of the inarow solver. Each checks its answers.", "inarow-bench");
  app.footer(kFooter);
  app.allow_extras();
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "inarow-bench " INAROW_VERSION);
  Scale scale = Scale::quick;
  app.add_flag_callback(
         "--full", [&] { scale = Scale::full; }, std::string("Adds ") + kFullAdds)
      ->excludes(app.add_flag_callback(
          "--check", [&] { scale = Scale::check; }, "Everything once, for its answers"));
  bool is_long = false;
  app.add_flag("--long", is_long, "Only the solves that take minutes, with up to 8 GiB");
  Race race;
  add_race_options(app, race);
  int seed = 1;
  OptionAdder{app}("--seed", "N", seed, "Of the simulated workers; default: 1", kParseSeed);

  Comparison comparison;
  CLI::App& comparing =
      *app.add_subcommand("compare", "Two builds run interleaved, or two results");
  comparing.footer("Other options are passed on to both builds.");
  comparing.add_option("before", comparison.before)->required();
  comparing.add_option("after", comparison.after)->required();
  const OptionAdder compare_option{comparing};
  compare_option("--rounds", "N", comparison.plan.max_rounds,
                 "The most pairs of runs; default: 1000", within(8, SamplingPlan::kMostRounds));
  compare_option("--budget", "SECONDS", comparison.plan.seconds_each,
                 "The most time for each benchmark; default: 60", parse_amount);
  compare_option("--margin", "PERCENT", comparison.margin_percent,
                 "The least change that counts; default: 1 for builds, 5 for folders, 25 for files",
                 parse_amount);
  bool is_gate = false;
  comparing.add_flag("--fail-on-regression", is_gate, "Exit with 1 if anything is slower");

  SuitePlan suite;
  CLI::App& generating =
      *app.add_subcommand("generate", "Print seeded positions with their scores");
  generating.allow_extras(false);
  const OptionAdder option{generating};
  option("--game", "SPEC", suite.rules, "Default: tictactoe", parse_game);
  option("--plies", "N", suite.plies, "The stones in each", within(0, Rules::kMaxCells))
      ->required();
  option("--count", "N", suite.count, "Default: 100", within(1, 10'000'000));
  option("--seed", "N", seed, "Default: 1", kParseSeed);
  option("--reach", "N", suite.reach, "Only so many cells from the centre",
         within(1, Rules::kMaxCells));
  generating.add_flag("--weak", suite.weak, "Label them win, draw or loss");
  option("--time-limit", "SECONDS", suite.time_limit, "Label those that take longer unknown",
         parse_amount);

  if (!parse_options(app, argc, argv)) return 0;
  if (generating.parsed()) {
    suite.seed = seed;
    print_suite(suite);
    return 0;
  }
  if (comparing.parsed()) {
    comparison.options = app.remaining(true);
    return compare(comparison) > 0 && is_gate ? 1 : 0;
  }
  seed_simulations(seed);
  return run_benchmarks(argv[0], scale, is_long,
                        app.count("--input") > 0 ? std::optional(race) : std::nullopt,
                        app.remaining());
}

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) try {
  return inarow::bench::run(argc, argv);
} catch (const std::exception& error) {
  fmt::print(stderr, "inarow-bench: {}\n", error.what());
  if (dynamic_cast<const inarow::EngineFault*>(&error) != nullptr) return 1;
  if (dynamic_cast<const inarow::InputError*>(&error) != nullptr) return 2;
  return dynamic_cast<const std::logic_error*>(&error) != nullptr ? 4 : 3;
}
