// Fits the guesses that steer the search of free placement, on positions that it generates.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "bench/fit/fitters.hpp"
#include "bench/fit/spsa.hpp"
#include "core/games/placement/attack_game.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"

namespace inarow::fit {
namespace {

using TunedGame = AttackGame<std::uint64_t>;
constexpr std::size_t kWeights = sizeof(HeuristicWeights) / sizeof(int);
constexpr std::size_t kModelWeights = sizeof(HeuristicWeights::Model) / sizeof(int);
using BothSides = WeightTable::value_type;

struct TrainingBoard {
  Rules rules;
  int least_stones;
  int most_stones;
};

constexpr Rules flat(int width, int height, int k) { return {width, height, 1, k}; }

/// By AttackKind. No board is empty, so the published ones are not among these.
const std::array<std::vector<TrainingBoard>, kAttackKinds> kBoardsByKind{{
    {{flat(9, 6, 5), 1, 2},
     {flat(8, 7, 5), 1, 4},
     {flat(8, 8, 5), 3, 8},
     {flat(9, 7, 5), 3, 8},
     {flat(12, 5, 5), 2, 5}},
    {{flat(9, 7, 5), 4, 10}, {flat(8, 8, 5), 4, 10}},
    {{flat(7, 4, 4), 1, 2},
     {flat(8, 4, 4), 1, 3},
     {flat(9, 4, 4), 1, 4},
     {flat(10, 4, 4), 1, 4},
     {flat(11, 4, 4), 1, 4}},
    {{Rules::qubic(), 1, 4}},
}};

class ProbeCounter : public NodeCounter {
 public:
  using NodeCounter::NodeCounter;
  void probed(const auto& /*position*/, int probes, int /*hits*/) { probes_ += probes; }
  std::uint64_t probes() const { return probes_; }

 private:
  std::uint64_t probes_ = 0;
};

class EstimatesObjective {
 public:
  struct Problem {
    Rules rules;
    TunedGame::Position attack;
  };

  explicit EstimatesObjective(AttackKind kind) : kind_(kind) {}

  /// In nodes, with lookups and forcing steps at about their share of a node's time.
  std::optional<double> cost(const Problem& problem, const BothSides& sides, double most_nodes) {
    const TunedGame game(problem.rules, TunedGame::Switches(), {sides, sides, sides, sides});
    table_.clear();
    Job job;
    ProbeCounter stats(job);
    ProofNumberSearch search(game, table_, stats);
    if (!job.try_within(most_nodes, [&] { return search.solve(problem.attack); }))
      return std::nullopt;
    return stats.nodes() + stats.probes() / 60.0 + search.history().forcing_steps / 70.0;
  }

  /// Stones fall mostly near the centre, as in play, and most of all the defender's.
  std::optional<Problem> draw(std::mt19937_64& random) const {
    const auto& boards = kBoardsByKind[kind_];
    const auto& [rules, least, most] = boards[random() % boards.size()];
    const LineMap<std::uint64_t> map(rules);
    Board board(rules);
    for (int stones = least + random() % (most - least + 1); stones > 0 && !board.is_finished();
         --stones) {
      const std::vector<Move> moves = board.moves();
      const auto lines = [&](Move move) {
        return std::ranges::count_if(map.all(),
                                     [&](auto line) { return has_cell(line, move.cell); });
      };
      Move chosen = moves[random() % moves.size()];
      for (int draws = random() % (board.stones() % 2 == 0 ? 3 : 6); draws > 0; --draws) {
        const Move other = moves[random() % moves.size()];
        if (lines(other) > lines(chosen)) chosen = other;
      }
      board.play(chosen);
    }
    if (board.is_finished()) return std::nullopt;
    const auto attack = TunedGame::Position::of(board, {board.stones() % 2 == 0 ? 1 : 0});
    return Problem{rules, kind_ == kBlockingOnly ? attack.blocking_only() : attack};
  }

  /// A handicap that all children share would compound with depth.
  static double nudge(std::size_t index) {
    const std::size_t field = index % kWeights;
    return field >= 2 * kModelWeights && field < 2 * kModelWeights + 4 ? 0 : 6;
  }

 private:
  AttackKind kind_;
  TunedGame::Table table_{std::size_t{8} << 20};
};

std::string text_of(const BothSides& sides) {
  const auto weights = std::bit_cast<std::array<int, 2 * kWeights>>(sides);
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

std::string fit_estimates(const SpsaPlan& plan) {
  std::string text =
      "// It began with the weights that it was built with. A line is one side's "
      "HeuristicWeights.\n";
  for (int kind = 0; kind < kAttackKinds; ++kind) {
    EstimatesObjective objective(static_cast<AttackKind>(kind));
    text += text_of(Spsa(objective, kFittedWeights[kind], plan.seed, plan.nodes).fit(plan.steps));
  }
  return text;
}

}  // namespace inarow::fit
