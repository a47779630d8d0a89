#pragma once

#include "core/games/number_tree.hpp"
#include "core/search/explanation.hpp"

namespace inarow {

Explanation explain(const NumberTree& tree, bool root_maximises);

struct PositionView {
  /// A win scores 10 - depth, where the depth is 0 after the first move.
  bool classroom_scale = false;
  std::optional<int> plies{};  ///< How deep nodes are shown; by default, as `most_shown` allows.
  std::uint64_t most_shown = 0;
  std::uint64_t most_searched = 0;
};

/// The side to move maximises. Throws InputError if the tree is too large for the view.
Explanation explain(const Board& board, const PositionView& view);

}  // namespace inarow
