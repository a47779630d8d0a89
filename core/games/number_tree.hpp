#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/games/game.hpp"

namespace inarow {

/// A game tree as textbooks draw it: numbers at the leaves, and levels that maximise and minimise
/// in turn.
struct NumberTree {
  using Value = double;

  struct Node {
    double number = 0;  ///< If it has no children.
    std::vector<int> children{};
  };

  struct Position {
    int node = 0;
    bool maximises = true;
  };

  std::vector<Node> nodes;  ///< The root is the first.

  static constexpr double infinity() { return std::numeric_limits<double>::infinity(); }

  std::optional<double> final_score(Position position) const {
    const Node& node = nodes[position.node];
    if (!node.children.empty()) return std::nullopt;
    return position.maximises ? node.number : -node.number;
  }

  std::vector<Position> children(Position position) const {
    std::vector<Position> all;
    for (const int child : nodes[position.node].children)
      all.push_back({child, !position.maximises});
    return all;
  }
};

static_assert(GameTree<NumberTree>);

}  // namespace inarow
