#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "inarow/board.hpp"

namespace inarow {

/// What minimax and alpha-beta did on one tree. As in textbooks, every value is the maximiser's.
struct Explanation {
  /// Alpha-beta's visit to a node.
  struct Visit {
    double alpha = 0;  ///< On the way in, as is `beta`.
    double beta = 0;
    double result = 0;
    std::uint64_t nodes = 0;  ///< From here down.
  };

  struct Node {
    int parent = -1;
    int depth = 0;
    int place = 0;                ///< Among its parent's children, from 0.
    std::vector<int> children{};  ///< None at the last depth that is shown.
    double value = 0;
    std::uint64_t size = 0;        ///< The nodes from here down, shown or not.
    std::optional<Visit> visit{};  ///< Nothing if it was pruned.
  };

  std::vector<Node> nodes;  ///< In the order in which minimax enters them.
  bool root_maximises = true;
  std::uint64_t leaves = 0;
  std::uint64_t leaves_visited = 0;
  /// For a real game, the root. A node's children are in the order of `Board::moves`.
  std::optional<Board> board;

  bool maximises(const Node& node) const { return (node.depth % 2 == 0) == root_maximises; }

  /// The nodes after the root, each the first best child of the one before.
  std::vector<int> best_line() const {
    std::vector<int> line;
    for (const Node* node = &nodes.front(); !node->children.empty(); node = &nodes[line.back()]) {
      line.push_back(*std::find_if(node->children.begin(), node->children.end(),
                                   [&](int child) { return nodes[child].value == node->value; }));
    }
    return line;
  }
};

}  // namespace inarow
