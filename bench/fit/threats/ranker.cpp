// Fits the first proof numbers of the search for threats.

#include <fmt/format.h>

#include "bench/fit/fitters.hpp"
#include "bench/fit/spsa.hpp"
#include "bench/fit/threats/example.hpp"
#include "core/search/stats.hpp"

namespace inarow::threats {
namespace {

/// Openings that the side to move wins, for the SPSA of the RankWeights.
class RankerObjective {
 public:
  using Problem = threats::Problem;

  RankerObjective() {
    for (const Rules& rules : kBoards) boards_.emplace_back(rules, 1 << 18);
  }

  static std::optional<Problem> draw(std::mt19937_64& random) { return Problem::draw(random); }

  /// In nodes of the lower level. One of the upper takes as long as several.
  std::optional<double> cost(const Problem& problem, const RankWeightTable& weights, double most) {
    ThreatRules<Word>& rules = boards_[problem.board];
    rules.weights = weights;
    rules.killers.clear();
    table_.clear();
    Job job;
    NodeCounter stats(job);
    const Upper game(rules, table_, stats);
    const auto wins = stats.try_within(static_cast<std::uint64_t>(most), [&] {
      return ProofNumberSearch(game, table_, stats).solve({problem.attack}).succeeds;
    });
    if (!wins.value_or(false)) return std::nullopt;
    return static_cast<double>(stats.nodes() + 8 * game.visits);
  }

  /// The steps of a search for fours are not in the cost.
  static double nudge(std::size_t index) {
    constexpr std::array<double, sizeof(RankWeights) / sizeof(int)> kByField{
        6, 8, 8, 8, 2, 2, 3, 4, 8, 8, 2, 2, 3, 4, 8, 4, 8, 8, 10};
    const bool is_steps = (index + 1) % kByField.size() == 0 && index < 2 * kByField.size();
    return is_steps ? 0 : kByField[index % kByField.size()];
  }

  static std::string text_of(const RankWeightTable& table) {
    std::string text =
        "// It began with the weights that it was built with. A line is one side's RankWeights.\n";
    const auto model = [](const RankWeights::Model& each) {
      return fmt::format("{{{},{},{},{},{},{}}}", each.constant, each.proof_price,
                         each.refutation_price, each.shortfall, each.place, each.counter);
    };
    for (const RankWeights& side : table) {
      text += fmt::format("{{{},{},{},{},{},{},{},{},{}}},\n", side.near, side.killer, side.counter,
                          model(side.proof), model(side.disproof), side.handicap, side.overshoot,
                          side.share, side.steps);
    }
    return text;
  }

 private:
  struct Upper : QuietMoveGame<Word, NodeCounter> {
    using QuietMoveGame::QuietMoveGame;

    std::optional<Ruling> open(const Position& position, const Word* payload, Node& node,
                               History& history) const {
      const auto ruling = QuietMoveGame::open(position, payload, node, history);
      visits += ruling ? 0 : 1;
      return ruling;
    }

    mutable std::uint64_t visits = 0;
  };

  std::deque<ThreatRules<Word>> boards_;
  TableOfAttacks<Word> table_{std::size_t{16} << 20};
};

}  // namespace
}  // namespace inarow::threats

std::string inarow::fit::fit_ranker(const SpsaPlan& plan) {
  threats::RankerObjective objective;
  Spsa spsa(objective, kFittedRankWeights, plan.seed, plan.nodes);
  return threats::RankerObjective::text_of(spsa.fit(plan.steps));
}
