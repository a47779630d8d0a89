// inarow-fit: makes the weights that steer the searches, on positions that it generates.

#include <fmt/ranges.h>

#include <fstream>

#include "bench/fit/fitters.hpp"
#include "formats/distinct_files.hpp"
#include "formats/options.hpp"
#include "formats/output_file.hpp"

namespace inarow::fit {
namespace {

constexpr std::string_view kMadeBy = "// Made by: ";

/// The command that was run, with every default spelt out.
std::string command_of(const CLI::App& command) {
  std::string text = "inarow-fit " + command.get_name();
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    const std::string name = option->get_positional() ? "" : ' ' + option->get_name();
    const std::string value = option->count() > 0
                                  ? fmt::to_string(fmt::join(option->results(), " "))
                                  : option->get_default_str();
    if (option->get_expected_max() == 0) {
      text += option->count() > 0 ? name : "";
    } else if (!value.empty()) {
      text += name;
      for (const std::string_view word : split(value)) text += ' ' + printable(word);
    }
  }
  return text;
}

/// Names the commands that made the files which this one reads, each once, and then this one.
std::string heading_for(const CLI::App& command, const std::vector<NamedFile>& read) {
  std::string heading;
  for (const NamedFile& file : read) {
    std::ifstream lines(file.path);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(kMadeBy) && !contains(heading, line + '\n')) heading += line + '\n';
    }
  }
  return fmt::format("{}{}{}\n", heading, kMadeBy, command_of(command));
}

void add_count(CLI::App* command, const char* name, auto& into, const char* help, int least = 1) {
  command->add_option(name, into, help)->check(CLI::Range(least, 1 << 30))->capture_default_str();
}

struct Plans {
  OrderPlan order;
  CostPlan costs;
  ThreatPlan threats;
  SpsaPlan spsa;
};

/// Once the arguments are parsed, `chosen` does the work of the command.
void add_commands(CLI::App& app, Plans& plans, std::function<std::string()>& chosen) {
  const auto add = [&](const char* name, const char* help, auto fit, auto& plan) {
    return app.add_subcommand(name, help)->callback([&chosen, &plan, fit] {
      chosen = [&plan, fit] { return fit(plan); };
    });
  };
  const auto add_seed = [](CLI::App* command, std::uint64_t& seed) {
    command->add_option("--seed", seed, "Of the positions")->capture_default_str();
  };

  CLI::App* command = add("order", "The move order under gravity: gravity/order_weights.inc",
                          fit_order, plans.order);
  command->add_flag("--layers", plans.order.has_layers, "For layered_order_weights.inc");
  add_count(command, "--positions", plans.order.positions, "How many to solve in each round");
  command->get_option("--positions")
      ->default_str(fmt::to_string(fmt::join(plans.order.positions, " ")));
  add_seed(command, plans.order.seed);

  command = add("label-costs", "Examples for `costs`, from searches of random positions",
                label_costs, plans.costs);
  command->add_option("--weights", plans.costs.weights, "Those of the last round")
      ->type_name("FILE")
      ->check(CLI::ExistingFile);
  add_count(command, "--positions", plans.costs.positions, "How many");
  add_count(command, "--nodes", plans.costs.nodes, "The most for one search");
  add_seed(command, plans.costs.seed);

  command = add("costs", "The cost network under gravity: gravity/cost_weights.inc", fit_costs,
                plans.costs);
  command->add_option("examples", plans.costs.examples, "What `label-costs` wrote")
      ->type_name("FILE")
      ->check(CLI::ExistingFile)
      ->required();
  command->add_option("--weights", plans.costs.weights, "Those of the last round")
      ->type_name("FILE")
      ->check(CLI::ExistingFile);
  add_count(command, "--epochs", plans.costs.epochs, "Passes through the examples");

  command = add("threats",
                "Improves the network of the search for threats: placement/threats/network.inc",
                fit_threat_network, plans.threats);
  add_count(command, "--rounds", plans.threats.rounds, "Each labels positions, and trains");
  add_count(command, "--positions", plans.threats.positions, "In a round");
  add_count(command, "--nodes", plans.threats.nodes, "The most for a position", 1000);
  add_seed(command, plans.threats.seed);

  for (CLI::App* const each :
       {add("estimates", "Improves free placement's first proof numbers: placement/weights.inc",
            fit_estimates, plans.spsa),
        add("ranker", "Improves those of the search for threats: placement/threats/weights.inc",
            fit_ranker, plans.spsa)}) {
    add_count(each, "--steps", plans.spsa.steps, "Of SPSA, for each set of weights", 0);
    add_count(each, "--nodes", plans.spsa.nodes, "The most for a position", 1000);
    add_seed(each, plans.spsa.seed);
  }
}

int run(int argc, char** argv) {
  CLI::App app("Fits the weights in core/games. They steer a search, and never change an answer",
               "inarow-fit");
  app.require_subcommand(0, 1)->fallthrough();
  std::string path;
  app.add_option("--output", path, "The file to write")->type_name("FILE")->required();
  Plans plans;
  std::function<std::string()> fit;
  add_commands(app, plans, fit);
  if (!parse_options(app, argc, argv)) return 0;
  if (!fit) throw InputError("name the weights to fit; see inarow-fit --help");

  std::vector<NamedFile> read;
  if (!plans.costs.weights.empty()) read.push_back({"--weights", plans.costs.weights});
  for (const std::string& each : plans.costs.examples) read.push_back({"the examples", each});
  need_distinct_files(read, {{"--output", path}});
  // A bad path fails now, and a signal during the work leaves nothing behind.
  static_cast<void>(OutputFile(path));

  const CLI::App& command = *app.get_subcommands().front();
  const std::string format =
      command.get_name() == "label-costs" ? fmt::format("{}\n", kCostExamplesHeading) : "";
  const std::string text = fit();
  OutputFile(path).commit(format + heading_for(command, read) + text);
  return 0;
}

}  // namespace
}  // namespace inarow::fit

int main(int argc, char** argv) try {
  return inarow::fit::run(argc, argv);
} catch (const std::exception& error) {
  fmt::print(stderr, "inarow-fit: {}\n", error.what());
  return 2;
}
