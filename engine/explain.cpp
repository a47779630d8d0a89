#include "engine/explain.hpp"

#include <numeric>
#include <string>

#include "core/games/grid/grid_game.hpp"
#include "core/search/alphabeta.hpp"
#include "core/search/minimax.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

/// Statistics that writes down a search. Minimax makes the nodes, and alpha-beta then adds its
/// visits.
class Recorder {
 public:
  Recorder(Explanation& explanation, int deepest) : explanation_(explanation), deepest_(deepest) {}

  void visit(const auto& /*position*/) {
    const int node = std::ssize(path_) <= deepest_ ? next_node() : -1;
    path_.push_back({node, nodes_++, 0});
  }

  void window(double alpha, double beta) {
    if (path_.back().node < 0) return;
    Explanation::Node& node = explanation_.nodes[path_.back().node];
    node.visit = explanation_.maximises(node) ? Explanation::Visit{alpha, beta}
                                              : Explanation::Visit{-beta, -alpha};
  }

  static void cut_off(const auto& /*position*/, int /*moves_tried*/) {}

  double result(double value) {
    const Step step = path_.back();
    path_.pop_back();
    const std::uint64_t nodes = nodes_ - step.nodes_before;
    leaves_ += nodes == 1 ? 1 : 0;
    if (step.node < 0) return value;
    Explanation::Node& node = explanation_.nodes[step.node];
    (node.visit ? node.visit->result : node.value) = explanation_.maximises(node) ? value : -value;
    (node.visit ? node.visit->nodes : node.size) = nodes;
    return value;
  }

  std::uint64_t leaves() const { return leaves_; }

 private:
  struct Step {
    int node;  // -1 where it is too deep to show
    std::uint64_t nodes_before;
    int children_entered;
  };

  int next_node() {
    auto& nodes = explanation_.nodes;
    if (nodes.empty()) nodes.emplace_back();
    if (path_.empty()) return 0;
    const int parent = path_.back().node;
    const int place = path_.back().children_entered++;
    if (place == std::ssize(nodes[parent].children)) {
      nodes[parent].children.push_back(static_cast<int>(nodes.size()));
      nodes.push_back({parent, static_cast<int>(path_.size()), place});
    }
    return nodes[parent].children[place];
  }

  Explanation& explanation_;
  int deepest_;
  std::vector<Step> path_;
  std::uint64_t nodes_ = 0;
  std::uint64_t leaves_ = 0;
};

template <GameTree Game>
Explanation record(const Game& game, const typename Game::Position& root, bool root_maximises,
                   int deepest) {
  Explanation explanation;
  explanation.root_maximises = root_maximises;
  Recorder whole(explanation, deepest);
  minimax(game, root, whole);
  Recorder pruned(explanation, deepest);
  alphabeta(game, root, -Game::infinity(), Game::infinity(), pruned);
  explanation.leaves = whole.leaves();
  explanation.leaves_visited = pruned.leaves();
  return explanation;
}

/// A real game, with its scores as plain numbers.
struct NumberedGame {
  using Game = GridGame<Uint512>;
  using Position = Game::Position;
  using Value = double;

  Game game;
  std::optional<int> classroom_root;  // the stones at the root, on the classroom scale

  static constexpr double infinity() { return NumberTree::infinity(); }
  auto children(const Position& position) const { return game.children(position); }

  std::optional<double> final_score(const Position& position) const {
    const auto score = game.final_score(position);
    if (!score) return std::nullopt;
    if (!classroom_root) return score->value;
    const int depth = std::max(0, position.stones() - *classroom_root - 1);
    return static_cast<int>(score->outcome()) * (10 - depth);
  }
};

/// Statistics that counts the nodes of each ply, and gives up past a limit.
class TreeSize {
 public:
  explicit TreeSize(std::uint64_t most) : most_(most) {}

  void visit(const auto& position) {
    ++by_ply_[position.stones()];
    if (++nodes_ <= most_) return;
    throw InputError("the position's tree has over " + std::to_string(most_) +
                     " nodes; choose one with fewer empty cells");
  }

  static double result(double value) { return value; }

  std::uint64_t nodes_to(int ply) const {
    return std::accumulate(by_ply_.begin(), by_ply_.begin() + ply + 1, std::uint64_t{0});
  }

 private:
  std::uint64_t most_;
  std::uint64_t nodes_ = 0;
  std::array<std::uint64_t, Rules::kMaxCells + 1> by_ply_{};
};

}  // namespace

Explanation explain(const NumberTree& tree, bool root_maximises) {
  return record(tree, {0, root_maximises}, root_maximises, std::numeric_limits<int>::max());
}

Explanation explain(const Board& board, const PositionView& view) {
  if (view.classroom_scale && board.empty_cells() > 10) {
    throw InputError("the classroom scale needs a position with at most 10 empty cells");
  }
  NumberedGame game{NumberedGame::Game(board.rules()), std::nullopt};
  if (view.classroom_scale) game.classroom_root = board.stones();
  const auto root = game.game.position_of(board);
  TreeSize tree_size(view.most_searched);
  minimax(game, root, tree_size);

  int deepest = std::min(view.plies.value_or(Rules::kMaxCells), board.empty_cells());
  for (; tree_size.nodes_to(board.stones() + deepest) > view.most_shown; --deepest) {
    if (view.plies) {
      throw InputError("so many plies have over " + std::to_string(view.most_shown) + " nodes");
    }
  }
  Explanation explanation = record(game, root, true, deepest);
  explanation.board = board;
  return explanation;
}

}  // namespace inarow
