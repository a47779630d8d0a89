#include "bench/fit/order/examples.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "core/games/gravity/knowledge.hpp"
#include "core/games/gravity/layered_shape.hpp"
#include "core/search/job.hpp"
#include "core/search/mtd.hpp"
#include "core/search/partition.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "verify/sampling/random_play.hpp"

namespace inarow::order {
namespace {

template <template <class> class Layout>
using GameOn = GravityKnowledge<AnyShape<std::uint64_t, Layout>, GravityTechniques::Switches>;

/// The standard boards count most. 6x8, 7x7, 8x5, 9x4, 9x6, 10x4 and 10x6 are left out, to show how
/// the weights serve boards that they have not seen.
constexpr std::string_view kFlatBoards =
    "7,6,4 7,6,4 7,6,4 7,6,4 8,6,4 8,4,4 11,4,4 8,6,5 6,7,4 8,7,4 9,5,4 10,5,4 9,5,4 7,5,4";
constexpr std::string_view kLayeredBoards =
    "4x4x4,k=4 4x4x4,k=4 4x4x4,k=4 4x4x4,k=4 4x4x3,k=4 4x3x4,k=4 5x3x4,k=4";

constexpr std::uint64_t kNodesForARoot = 1'500'000;
constexpr std::uint64_t kLargestSubtree = 50'000;

/// Notes some of the positions that have a cut-off, and ends the search at its budget.
template <class Position>
class CutOffSampler {
 public:
  struct Find {
    Position position;
    std::uint64_t nodes;
  };

  explicit CutOffSampler(std::uint64_t budget, std::mt19937_64* random = nullptr)
      : budget_(budget), random_(random) {}

  std::uint64_t nodes() const { return nodes_; }
  const std::vector<Find>& finds() const { return finds_; }

  void visit(const Position& position) {
    nodes_at_entry_[position.stones()] = nodes_;
    if (++nodes_ > budget_) throw Cancelled();
  }

  /// Small subtrees are many and matter little, and large ones are dear to measure.
  void cut_off(const Position& position, int /*moves_tried*/) {
    const std::uint64_t size = nodes_ - nodes_at_entry_[position.stones()];
    if (random_ == nullptr || size < 8 || size > kLargestSubtree || count(position.safe_moves) < 2)
      return;
    const double share = static_cast<double>(size) / 300;
    const double chance = std::min(share, std::pow(share, -0.2)) / 8;
    if (static_cast<double>((*random_)() % 1'000'000) < chance * 1e6)
      finds_.push_back({position, size});
  }

  static void probed(const auto&... /*unused*/) {}
  static void proved(const auto&... /*unused*/) {}
  static void settled(const auto&... /*unused*/) {}

 private:
  std::uint64_t budget_;
  std::mt19937_64* random_;
  std::uint64_t nodes_ = 0;
  std::array<std::uint64_t, Rules::kMaxCells> nodes_at_entry_{};
  std::vector<Find> finds_;
};

/// An empty table, small enough that clearing it costs less than the search.
template <class Game>
LocalPatterns<Game>& empty_table(std::uint64_t nodes) {
  thread_local std::map<std::size_t, LocalPatterns<Game>> tables;
  const std::size_t bytes = std::clamp<std::size_t>(std::bit_ceil(32 * nodes), 4 << 10, 512 << 10);
  auto& table = tables.try_emplace(bytes, bytes).first->second;
  table.clear();
  return table;
}

/// Searches every move apart, the likeliest first, so that a cheap proof caps the cost of the rest.
template <class Game>
Example measure(const Game& game, const auto& find, Score target) {
  typename Game::Children children;
  game.expand(find.position, target, children);
  game.rank(find.position, target, children, NodeType::cut, {});
  const auto order = best_first(children);

  Example example{game.situation_of(find.position, target), {}};
  std::uint64_t budget = 6 * find.nodes + 50;
  for (const int index : std::span(order).first(children.size)) {
    Option& option = example.options.emplace_back();
    const int lane = index % Lanes::kCount;
    const Features features = game.features_of(find.position, target, children, index - lane);
    for (int each = 0; each < Features::kCount; ++each)
      option.features[each] = std::max(0, features.get(each, lane));
    CutOffSampler<typename Game::Position> sampler(budget);
    typename Game::History history;
    try {
      option.wins = !PartitionSearch(game, &empty_table<Game>(budget), nullptr, history, sampler)
                         .answer(game.child(find.position, children, index), target.to_refute(),
                                 NodeType::all)
                         .reached;
    } catch (const Cancelled&) {
      option.wins = false;
    }
    option.nodes = static_cast<float>(sampler.nodes());
    if (option.wins) budget = std::min(budget, 3 * sampler.nodes() + 20);
  }
  return example;
}

template <class Game>
std::vector<Example> examples_after(const Board& board, std::mt19937_64& random,
                                    const OrderModels* models) {
  std::vector<std::string_view> off;
  if (models == nullptr) off.emplace_back(FittedOrder::kName);
  const Game game(board.rules(), GravityTechniques::Switches(off), models);

  const auto root = game.position_of(board);
  LocalPatterns<Game> local(512 << 10);
  SharedPatterns<Game> shared(4 << 20);
  std::vector<Example> examples;
  std::uint64_t spent = 0;
  for (Bounds known = game.bounds(root); !known.is_exact() && spent < kNodesForARoot;) {
    const Score target = next_target(known, board.empty_cells());
    CutOffSampler<typename Game::Position> sampler(kNodesForARoot - spent, &random);
    typename Game::History history;
    try {
      known =
          known & Bounds::from_test(target, PartitionSearch(game, &local, &shared, history, sampler)
                                                .answer(root, target)
                                                .reached);
    } catch (const Cancelled&) {
      // What it found before its budget ran out is as good as the rest.
    }
    spent += sampler.nodes();
    for (const auto& find : sampler.finds()) {
      const bool is_roots_turn = (find.position.stones() - root.stones()) % 2 == 0;
      Example example = measure(game, find, is_roots_turn ? target : target.to_refute());
      const auto wins = [](const Option& option) { return option.wins; };
      if (std::any_of(example.options.begin(), example.options.end(), wins))
        examples.push_back(std::move(example));
    }
  }
  return examples;
}

}  // namespace

std::vector<Example> examples_from(std::uint64_t seed, bool has_layers, const OrderModels* models) {
  std::mt19937_64 random(seed);
  const auto boards = split(has_layers ? kLayeredBoards : kFlatBoards);
  Board board(parse_game(std::string(boards[random() % boards.size()]) + ",gravity"));
  const int most_empty = has_layers ? 42 : board.rules().k == 4 ? 39 : 32;
  const int plies = std::max(2, board.empty_cells() - most_empty) + static_cast<int>(random() % 10);
  for (const Move move : careful_random_play(board.rules(), plies, random)) board.play(move);
  if (has_layers) return examples_after<GameOn<LayeredShape>>(board, random, models);
  return examples_after<GameOn<ColumnShape>>(board, random, models);
}

}  // namespace inarow::order
