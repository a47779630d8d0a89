// Fits the move order of gravity games, on positions that it generates.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include "bench/fit/program.hpp"
#include "bench/fit/training.hpp"

namespace inarow::fit {
namespace {

constexpr int kSituations = std::tuple_size_v<OrderModels>;
using Fits = std::array<Fit, kSituations>;

/// The benchmark suites use small seeds.
constexpr std::uint64_t kFirstSeed = 1'000'000;

Fits train_all(const std::vector<std::vector<Example>>& by_root) {
  std::array<std::vector<const Example*>, kSituations> by_situation;
  for (const auto& examples : by_root) {
    for (const Example& example : examples) by_situation[example.situation].push_back(&example);
  }
  Fits fits{};
  tbb::parallel_for(0, kSituations, [&](int each) { fits[each] = train(by_situation[each]); });
  for (int each = 0; each < kSituations; ++each) {
    fmt::print(stderr, "  situation {:2}: {:7} examples, first choice {:.3f} times the cheapest\n",
               each, by_situation[each].size(), fits[each].excess);
  }
  return fits;
}

/// Each round searches with the order that the last one made, and fits to all examples so far.
Fits fit(const std::vector<int>& roots_by_round, bool has_layers) {
  std::vector<std::vector<Example>> by_root;
  OrderModels models;
  Fits fits{};
  for (const int roots : roots_by_round) {
    fmt::print(stderr, "solving {} positions\n", roots);
    const std::size_t first = by_root.size();
    by_root.resize(first + roots);
    tbb::parallel_for(first, by_root.size(), [&](std::size_t root) {
      by_root[root] = examples_from(kFirstSeed + root, has_layers, first == 0 ? nullptr : &models);
    });
    fits = train_all(by_root);
    for (int each = 0; each < kSituations; ++each) models[each] = OrderModel(fits[each].units);
  }
  return fits;
}

std::string weights_text(const std::vector<int>& roots, bool has_layers) {
  std::string text =
      fmt::format("// Made by inarow-fit {}--positions {}. A line is a unit of an OrderModel.\n",
                  has_layers ? "--layers " : "", fmt::join(roots, " "));
  for (const Fit& each : fit(roots, has_layers)) {
    text += "OrderModel::Units{{\n";
    for (const auto& unit : each.units) text += fmt::format("{{{}}},\n", fmt::join(unit, ","));
    text += "}},\n";
  }
  return text;
}

}  // namespace
}  // namespace inarow::fit

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  CLI::App app("Fits the move order, and writes it as core/games/gravity/order_weights.inc has it",
               "inarow-fit");
  std::vector<int> roots{100, 300, 1200};
  app.add_option("--positions", roots, "How many to solve in each round")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  bool has_layers = false;
  app.add_flag("--layers", has_layers, "For boards with layers, as in layered_order_weights.inc");
  using namespace inarow::fit;
  return write_weights(app, argc, argv, [&] { return weights_text(roots, has_layers); });
}
