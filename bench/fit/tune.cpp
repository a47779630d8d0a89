// Fits the guesses that steer the search of free placement, on positions that it generates.
//
// The method is SPSA (Spall): nudge every weight up or down at random, solve one position with the
// nudges and one with their opposites, and move towards the cheaper.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <deque>
#include <random>

#include "bench/fit/program.hpp"
#include "core/games/placement/attack_game.hpp"
#include "core/search/meter.hpp"
#include "core/search/proof_number.hpp"

namespace inarow::fit {
namespace {

using TunedGame = AttackGame<std::uint64_t>;
constexpr std::size_t kWeights = sizeof(HeuristicWeights) / sizeof(int);
constexpr std::size_t kModelWeights = sizeof(HeuristicWeights::Model) / sizeof(int);
using WeightVector = std::array<int, 2 * kWeights>;  // of both sides
using Blend = std::array<double, 2 * kWeights>;

struct Family {
  Rules rules;
  int least_stones;
  int most_stones;
};

constexpr Rules flat(int width, int height, int k) { return {width, height, 1, k}; }

/// No board is empty, so the published ones are not among these.
const std::array<std::vector<Family>, 2> kFamilies{{
    {{flat(7, 7, 5), 1, 3}, {flat(8, 7, 5), 2, 7}, {flat(8, 8, 5), 3, 9}, {flat(9, 7, 5), 3, 8}},
    {{flat(7, 4, 4), 1, 3},
     {flat(8, 4, 4), 2, 6},
     {flat(9, 4, 4), 2, 6},
     {flat(11, 4, 4), 2, 7},
     {Rules::qubic(), 2, 7},
     {Rules::qubic(), 2, 7},
     {flat(8, 8, 5), 5, 12}},
}};

class ProbeMeter : public NodeMeter {
 public:
  using NodeMeter::NodeMeter;
  void probed(const auto& /*position*/, int probes, int /*hits*/) { probes_ += probes; }
  std::uint64_t probes() const { return probes_; }

 private:
  std::uint64_t probes_ = 0;
};

class Tuner {
 public:
  Tuner(bool defender_has_lines, std::uint64_t seed, int most_nodes)
      : defender_has_lines_(defender_has_lines), most_nodes_(most_nodes), random_(seed) {
    const auto start = std::bit_cast<WeightVector>(kFittedWeights[defender_has_lines ? 1 : 0]);
    std::copy(start.begin(), start.end(), blend_.begin());
  }

  WeightVector fit(int steps) {
    constexpr int kStepsAProblem = 12;
    constexpr std::size_t kMostProblems = 24;
    for (int step = 0; step < steps; ++step) {
      while (problems_.size() < 4) add_problem();
      if (step % kStepsAProblem == 0) add_problem();
      if (problems_.size() > kMostProblems) problems_.pop_front();
      nudge(problems_[random_() % problems_.size()], 0.09 - 0.06 * step / steps);
    }
    return rounded(blend_);
  }

 private:
  struct Problem {
    Rules rules;
    TunedGame::Position attack;
    double cost;
  };

  static WeightVector rounded(const Blend& blend) {
    WeightVector weights{};
    std::transform(blend.begin(), blend.end(), weights.begin(),
                   [](double weight) { return static_cast<int>(std::lround(weight)); });
    return weights;
  }

  /// In nodes, with lookups and forcing steps at about their share of a node's time. Nothing if the
  /// search needs more than `most_nodes`.
  std::optional<double> cost_of(const Problem& problem, const Blend& blend, double most_nodes) {
    const auto sides = std::bit_cast<WeightTable::value_type>(rounded(blend));
    const TunedGame game(problem.rules, TunedGame::Switches(), {sides, sides});
    table_.clear();
    Job job;
    ProbeMeter meter(job);
    ProofNumberSearch search(game, table_, meter);
    if (!job.try_within(most_nodes, [&] { return search.solve(problem.attack); }))
      return std::nullopt;
    return meter.nodes() + meter.probes() / 40.0 + search.history().forcing_steps / 40.0;
  }

  /// Stones fall mostly near the centre, as in play, and most of all the defender's.
  void add_problem() {
    const auto& families = kFamilies[defender_has_lines_ ? 1 : 0];
    const auto& [rules, least, most] = families[random_() % families.size()];
    const LineMap<std::uint64_t> map(rules);
    Board board(rules);
    for (int stones = least + random_() % (most - least + 1); stones > 0 && !board.is_finished();
         --stones) {
      const std::vector<Move> moves = board.moves();
      const auto lines = [&](Move move) {
        return map.through(bit<std::uint64_t>(move.cell)).size();
      };
      Move chosen = moves[random_() % moves.size()];
      for (int draws = random_() % (board.stones() % 2 == 0 ? 3 : 6); draws > 0; --draws) {
        const Move other = moves[random_() % moves.size()];
        if (lines(other) > lines(chosen)) chosen = other;
      }
      board.play(chosen);
    }
    if (board.is_finished()) return;
    const auto attack = TunedGame::Position::of(board, {board.stones() % 2 == 0 ? 1 : 0});
    Problem problem{rules, defender_has_lines_ ? attack : attack.blocking_only(), 0};
    problem.cost = cost_of(problem, blend_, most_nodes_).value_or(0);
    if (problem.cost > most_nodes_ / 12.0) problems_.push_back(problem);
  }

  void nudge(const Problem& problem, double rate) {
    constexpr double kNudge = 6;
    Blend up = blend_;
    Blend down = blend_;
    for (std::size_t index = 0; index < blend_.size(); ++index) {
      const double by = random_() % 2 == 0 ? kNudge : -kNudge;
      // A handicap that all children share would compound with depth.
      if (index % kWeights >= 2 * kModelWeights && index % kWeights < 2 * kModelWeights + 4)
        continue;
      up[index] += by;
      down[index] -= by;
    }
    const auto cost = [&](const Blend& blend) {
      return cost_of(problem, blend, 2.5 * problem.cost).value_or(5 * problem.cost);
    };
    const double slope = std::clamp(std::log(cost(up) / cost(down)), -1.0, 1.0);
    for (std::size_t index = 0; index < blend_.size(); ++index) {
      blend_[index] -= rate * slope * (up[index] - blend_[index]);
    }
  }

  bool defender_has_lines_;
  int most_nodes_;
  std::mt19937_64 random_;
  Blend blend_{};
  std::deque<Problem> problems_;
  TunedGame::Table table_{std::size_t{4} << 20};
};

std::string text_of(const WeightVector& weights) {
  std::string text = "{{\n";
  for (const int* side : {weights.data(), weights.data() + kWeights}) {
    text += '{';
    for (std::size_t at = 0; at < 3 * kModelWeights; at += kModelWeights) {
      text += fmt::format("{{{}}},", fmt::join(side + at, side + at + kModelWeights, ","));
    }
    text += fmt::format("{}}},\n", fmt::join(side + 3 * kModelWeights, side + kWeights, ","));
  }
  return text + "}},\n";
}

}  // namespace
}  // namespace inarow::fit

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace inarow;
  CLI::App app("Improves free placement's guesses, as core/games/placement/weights.inc has them",
               "inarow-tune");
  int steps = 2000;
  int nodes = 40'000;
  int seed = 1;
  const OptionAdder option{app};
  option("--steps", "N", steps, "For each kind of attack; default: 2000", within(0, 1 << 30));
  option("--nodes", "N", nodes, "The most for a position; default: 40000", within(1000, 1 << 30));
  app.add_option("--seed", seed)->capture_default_str();
  return fit::write_weights(app, argc, argv, [&] {
    std::string text = "// Made by inarow-tune. A line is one side's HeuristicWeights.\n";
    for (const bool has_lines : {false, true})
      text += fit::text_of(fit::Tuner(has_lines, seed, nodes).fit(steps));
    return text;
  });
}
