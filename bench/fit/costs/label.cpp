#include <map>
#include <numeric>
#include <random>
#include <unordered_set>

#include "bench/fit/costs/example.hpp"
#include "core/search/mtd.hpp"
#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "core/search/top_game.hpp"
#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "verify/sampling/random_play.hpp"

namespace inarow::costs {
namespace {

/// Small boards have openings that are cheap to label. 6x8, 7x7, 8x5, 9x4, 9x6, 10x4, 10x6 and 7x6
/// with k = 5 are left out, to show how the weights serve boards that they have not seen.
constexpr std::string_view kBoards =
    "7,6,4 7,6,4 7,6,4 7,6,4 7,6,4 7,6,4 10,5,4 7,5,4 9,5,4 9,5,4 9,5,4 11,4,4 8,4,4 8,4,4 11,4,4 "
    "7,5,4 6,6,4 6,7,4 6,7,4 "
    "8,6,4 8,6,4 8,7,4 5,8,4 5,10,4 6,9,4 6,6,5 8,5,5 8,6,5 6,7,5 7,7,5 "
    "4x4x4,k=4 4x4x4,k=4 4x4x4,k=4 4x4x3,k=4";

constexpr std::size_t kExamplesForARoot = 24;

/// An estimate takes as long as about so many nodes.
constexpr std::uint64_t kNodesForAnEstimate = 32;

/// Empty tables, small enough that clearing them costs less than the search.
template <class Game>
struct SmallTables {
  explicit SmallTables(std::size_t bytes)
      : local(std::min<std::size_t>(bytes, 512 << 10)), shared(bytes), top(bytes / 2) {}

  static SmallTables& emptied_for(std::uint64_t nodes) {
    thread_local std::map<std::size_t, SmallTables> by_size;
    const std::size_t bytes = std::clamp<std::size_t>(std::bit_ceil(8 * nodes), 16 << 10, 16 << 20);
    SmallTables& tables = by_size.try_emplace(bytes, bytes).first->second;
    tables.local.clear();
    tables.shared.clear();
    tables.top.clear();
    return tables;
  }

  LocalPatterns<Game> local;
  SharedPatterns<Game> shared;
  ProofTable<2, std::uint64_t> top;
};

template <class Game>
class Labeller {
  using Position = typename Game::Position;
  using Tables = SmallTables<Game>;
  using Top = TopGame<Game, Labeller, NodeCounter>;

 public:
  Labeller(const Rules& rules, const CostNetwork::Weights& weights, std::uint64_t most_nodes)
      : rules_(rules), game_(rules), guide_(game_, weights), most_nodes_(most_nodes) {}

  std::vector<Example> from_root(const Board& board, std::mt19937_64& random) {
    const Position root = game_.position_of(board);
    Bounds known = game_.bounds(root);
    if (random() % 3 == 0) known = Bounds{{-1}, {1}}.clamp(known);
    Tables& tables = Tables::emptied_for(most_nodes_);
    for (std::uint64_t spent = 0; !known.is_exact() && spent < most_nodes_;) {
      const Score target = next_target(known, board.empty_cells());
      const Label label = search(root, target, {0, 20, 20}, most_nodes_ - spent, tables);
      if (label.outcome == Label::kUnfinished) break;
      known = known & Bounds::from_test(target, label.outcome == Label::kFellShort);
      spent += label.nodes;
    }
    std::vector<Example> examples = std::exchange(candidates_, {});
    is_picking_ = false;
    std::shuffle(examples.begin(), examples.end(), random);
    examples.resize(std::min(examples.size(), kExamplesForARoot));
    for (Example& example : examples) label_moves(example);
    return examples;
  }

  /// As the guide of its own searches, it counts the estimates, and picks examples among them.
  void estimate(const Position& position, Score target, const typename Game::Children& children,
                std::span<Estimate> estimates) {
    guide_.estimate(position, target, children, estimates);
    ++estimates_;
    if (children.size == 1 || !is_picking_) return;
    float nodes = 0;
    for (const Estimate& each : estimates.first(children.size)) nodes += each.expected_nodes();
    const std::uint64_t hash = Top::Table::hash(
        {{position.mover, position.occupied}, static_cast<std::uint32_t>(target.value)});
    // What is much too large to finish would teach little, and small positions are too many.
    const float share = nodes / static_cast<float>(most_nodes_);
    const float chance = std::min(1 / share, 8 * share);
    if (static_cast<float>(hash >> 48) < 65536 * chance && seen_.insert(hash).second)
      candidates_.push_back({rules_, position.mover, position.occupied, target, {}});
  }

 private:
  /// Of the move that led to the position.
  Label search(const Position& position, Score target, Estimate last_move, std::uint64_t budget,
               Tables& tables) {
    Job job;
    NodeCounter stats(job);
    typename Game::History history;
    PartitionSearch leaves(game_, &tables.local, &tables.shared, history, stats);
    const TopGame top(game_, *this, leaves, tables.shared);
    estimates_ = 0;
    const auto is_refuted = stats.try_within(budget, [&] {
      return ProofNumberSearch(top, tables.top, stats)
          .solve({position, target, game_.key(position), last_move})
          .succeeds;
    });
    return {!is_refuted   ? Label::kUnfinished
            : *is_refuted ? Label::kFellShort
                          : Label::kReached,
            static_cast<std::uint32_t>(stats.nodes() + kNodesForAnEstimate * estimates_)};
  }

  /// Searches every move apart, the likeliest first, so that a cheap proof caps the cost of the
  /// rest.
  void label_moves(Example& example) {
    const Position position = game_.position_of(example.mover, example.occupied);
    typename Game::Children children{};
    game_.expand(position, example.target, children);
    std::array<Estimate, Game::kMaxMoves> estimates;
    guide_.estimate(position, example.target, children, estimates);
    std::vector<int> order(children.size);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
      return estimates[a].price_of_proof() < estimates[b].price_of_proof();
    });
    example.labels.resize(children.size);
    std::uint64_t cap = most_nodes_;
    for (const int index : order) {
      const auto budget =
          std::min(cap, static_cast<std::uint64_t>(10 * estimates[index].expected_nodes() + 2000));
      const Label label = example.labels[index] =
          search(game_.child(position, children, index), example.target.to_refute(),
                 estimates[index], budget, Tables::emptied_for(budget));
      if (label.outcome == Label::kReached)
        cap = std::min<std::uint64_t>(cap, 2 * label.nodes + 50);
    }
  }

  Rules rules_;
  Game game_;
  CostGuide<Game> guide_;
  std::uint64_t most_nodes_;
  std::uint64_t estimates_ = 0;
  bool is_picking_ = true;
  std::vector<Example> candidates_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

std::vector<Example> label(std::uint64_t seed, std::uint64_t most_nodes,
                           const CostNetwork::Weights& weights) {
  std::mt19937_64 random(seed);
  const auto boards = split(kBoards);
  Board board(parse_game(std::string(boards[random() % boards.size()]) + ",gravity"));
  const Rules rules = board.rules();
  const int empty_cells = (rules.depth > 1 ? 34
                           : rules.k == 4  ? 30
                                           : 26) +
                          static_cast<int>(random() % (rules.depth > 1 ? 26 : 20));
  const int plies = std::max(rules.cells() - empty_cells, 1 + static_cast<int>(random() % 8));
  for (const Move move : careful_random_play(rules, plies, random)) board.play(move);
  if (rules.depth > 1)
    return Labeller<LayeredGame>(rules, weights, most_nodes).from_root(board, random);
  return Labeller<FlatGame>(rules, weights, most_nodes).from_root(board, random);
}

}  // namespace inarow::costs
