// Fits the cost network of gravity games, a round at a time: `label-costs` searches with the last
// weights, and `costs` makes the next from the examples so far.

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "bench/fit/costs/example.hpp"
#include "bench/fit/fitters.hpp"
#include "bench/fit/network_weights.hpp"
#include "formats/game_spec.hpp"
#include "inarow/errors.hpp"

namespace inarow::costs {
namespace {

/// All zero if there is no file.
std::unique_ptr<CostNetwork::Weights> read_weights(const std::string& path) {
  auto weights = std::make_unique<CostNetwork::Weights>();
  if (path.empty()) return weights;
  std::ifstream file(path);
  for (std::string comment; file.peek() == '/';) std::getline(file, comment);
  const auto refuse = [&] {
    throw InputError("'" + path + "' is not the weights of a cost network");
  };
  for (Neurons& row : *weights) {
    for (float& weight : row.values) {
      char comma = 0;
      if (!(file >> weight >> comma) || comma != ',') refuse();
      weight *= Neurons::kStep;
    }
  }
  if (!(file >> std::ws).eof()) refuse();
  return weights;
}

void read_examples(const std::string& path, std::vector<Example>& examples) {
  std::ifstream file(path);
  if (std::string line; !std::getline(file, line) || line != fit::kCostExamplesHeading)
    throw InputError(
        fmt::format("'{}' does not begin with \"{}\"", path, fit::kCostExamplesHeading));
  int number = 2;
  for (std::string line; std::getline(file, line); ++number) {
    if (line.starts_with("//")) continue;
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

}  // namespace
}  // namespace inarow::costs

namespace inarow::fit {

std::string label_costs(const CostPlan& plan) {
  const auto weights = costs::read_weights(plan.weights);
  std::vector<std::string> texts(plan.positions);
  tbb::parallel_for(0, plan.positions, [&](int root) {
    texts[root] = costs::text_of(costs::label(plan.seed + root, plan.nodes, *weights));
  });
  return fmt::to_string(fmt::join(texts, ""));
}

std::string fit_costs(const CostPlan& plan) {
  const auto weights = costs::read_weights(plan.weights);
  std::vector<costs::Example> examples;
  for (const std::string& path : plan.examples) costs::read_examples(path, examples);
  costs::train(std::move(examples), plan.epochs, *weights);
  return "// A line is a row of a CostNetwork.\n" + rows_text(*weights);
}

}  // namespace inarow::fit
