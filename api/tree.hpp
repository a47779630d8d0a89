#pragma once

// What do minimax and alpha-beta do on this tree, node by node?

#include "engine/explain.hpp"
#include "formats/trees.hpp"

namespace inarow::api {

struct TreeRequest {
  std::string_view text;  ///< Nested lists of numbers, or a flat list of leaves.
  int branching = 2;      ///< Of the tree that a flat list fills.
  bool root_maximises = true;
  int most_nodes = kMaxTreeNodes;
};

/// Both throw Refusal.
Explanation tree(const TreeRequest& request);
Explanation tree(const Board& board, const PositionView& view);

}  // namespace inarow::api
