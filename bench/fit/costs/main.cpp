// Fits the cost network of gravity games, a round at a time: `label` searches with the last
// weights, and `train` makes the next from the examples so far.

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "bench/fit/costs/example.hpp"
#include "bench/fit/course.hpp"
#include "bench/fit/program.hpp"
#include "formats/game_spec.hpp"

namespace inarow::costs {
namespace {

constexpr std::string_view kExamplesHeading = "inarow cost examples 1";
constexpr std::string_view kWeightsHeading =
    "// Made by inarow-fit-costs. A line is a row of a CostNetwork.";

/// After its first line.
std::ifstream opened(const std::string& path, std::string_view heading) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line) || line != heading)
    throw std::runtime_error(fmt::format("{} does not begin with \"{}\"", path, heading));
  return file;
}

void read_weights(const std::string& path, CostNetwork::Weights& weights) {
  std::ifstream file = opened(path, kWeightsHeading);
  for (Neurons& row : weights) {
    for (float& weight : row.values) {
      char comma = 0;
      if (!(file >> weight >> comma)) throw std::runtime_error(path + " has too few weights");
      weight *= Neurons::kStep;
    }
  }
}

void read_examples(const std::string& path, std::vector<Example>& examples) {
  std::ifstream file = opened(path, kExamplesHeading);
  int number = 2;
  for (std::string line; std::getline(file, line); ++number) {
    std::istringstream words(line);
    Example& example = examples.emplace_back();
    std::string game;
    words >> game >> example.mover >> example.occupied >> example.target.value;
    for (Label label; words >> label.outcome >> label.nodes;) example.labels.push_back(label);
    if (example.labels.empty() || !words.eof())
      throw std::runtime_error(fmt::format("{}, line {}: not an example", path, number));
    example.rules = parse_game(game);
  }
}

std::string text_of(const std::vector<Example>& examples) {
  std::string text;
  for (const auto& [rules, mover, occupied, target, labels] : examples) {
    text += fmt::format("{} {} {} {}", game_name(rules), mover, occupied, target.value);
    for (const auto [outcome, nodes] : labels) text += fmt::format(" {} {}", outcome, nodes);
    text += '\n';
  }
  return text;
}

int run(int argc, char** argv) {
  CLI::App app("Fits the cost network, and writes it as core/games/gravity/cost_weights.inc has it",
               "inarow-fit-costs");
  std::string last_weights;
  app.add_option("--weights", last_weights, "Those of the last round, if there was one")
      ->type_name("FILE");
  app.require_subcommand(1)->fallthrough();

  CLI::App* const labels =
      app.add_subcommand("label", "Writes examples from searches of random positions");
  std::uint64_t seed = 1'000'000;  // the benchmark suites use small ones
  std::size_t roots = 1000;
  std::uint64_t nodes = 200'000;
  labels->add_option("--seed", seed, "Of the first position")->capture_default_str();
  labels->add_option("--positions", roots, "How many")
      ->check(CLI::Range(1, 10'000'000))
      ->capture_default_str();
  labels->add_option("--nodes", nodes, "The most for one search")
      ->check(CLI::Range(1, 1'000'000'000))
      ->capture_default_str();

  CLI::App* const trains = app.add_subcommand("train", "Writes weights that fit examples");
  std::vector<std::string> paths;
  int epochs = 10;
  trains->add_option("examples", paths, "Files that `label` wrote")->type_name("FILE")->required();
  trains->add_option("--epochs", epochs, "Passes through the examples")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();

  return fit::write_weights(app, argc, argv, [&] {
    const auto weights = std::make_unique<CostNetwork::Weights>();
    if (!last_weights.empty()) read_weights(last_weights, *weights);
    if (labels->parsed()) {
      std::vector<std::string> texts(roots);
      tbb::parallel_for(std::size_t{0}, roots, [&](std::size_t root) {
        texts[root] = text_of(label(seed + root, nodes, *weights));
      });
      return fmt::format("{}\n{}", kExamplesHeading, fmt::join(texts, ""));
    }
    std::vector<Example> examples;
    for (const std::string& path : paths) read_examples(path, examples);
    train(std::move(examples), epochs, *weights);
    return fmt::format("{}\n{}", kWeightsHeading, fit::rows_text(*weights));
  });
}

}  // namespace
}  // namespace inarow::costs

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  return inarow::costs::run(argc, argv);
}
