// Fits the move order of gravity games, on positions that it generates.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include "bench/fit/fitters.hpp"
#include "bench/fit/order/train.hpp"

namespace inarow::order {
namespace {

constexpr int kSituations = std::tuple_size_v<OrderModels>;
using Fits = std::array<Fit, kSituations>;

Fits train_all(const std::vector<std::vector<Example>>& by_root) {
  std::array<std::vector<const Example*>, kSituations> by_situation;
  for (const auto& examples : by_root) {
    for (const Example& example : examples) by_situation[example.situation].push_back(&example);
  }
  Fits fits{};
  tbb::parallel_for(0, kSituations, [&](int each) { fits[each] = train(by_situation[each]); });
  for (int each = 0; each < kSituations; ++each) {
    fmt::print(stderr, "  situation {:2}: {:7} examples; held out: {}\n", each,
               by_situation[each].size(), fits[each].held_out);
  }
  return fits;
}

/// Each round searches with the order that the last one made, and fits to all examples so far.
Fits fit_in_rounds(const fit::OrderPlan& plan) {
  std::vector<std::vector<Example>> by_root;
  OrderModels models;
  Fits fits{};
  for (const int roots : plan.positions) {
    fmt::print(stderr, "solving {} positions\n", roots);
    const std::size_t first = by_root.size();
    by_root.resize(first + roots);
    tbb::parallel_for(first, by_root.size(), [&](std::size_t root) {
      by_root[root] =
          examples_from(plan.seed + root, plan.has_layers, first == 0 ? nullptr : &models);
    });
    fits = train_all(by_root);
    for (int each = 0; each < kSituations; ++each) models[each] = OrderModel(fits[each].units);
  }
  return fits;
}

}  // namespace
}  // namespace inarow::order

std::string inarow::fit::fit_order(const OrderPlan& plan) {
  std::string text = "// A line is a unit of an OrderModel.\n";
  for (const order::Fit& each : order::fit_in_rounds(plan)) {
    text += "OrderModel::Units{{\n";
    for (const auto& unit : each.units) text += fmt::format("{{{}}},\n", fmt::join(unit, ","));
    text += "}},\n";
  }
  return text;
}
