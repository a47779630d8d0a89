#pragma once

#include <string_view>

#include "core/games/number_tree.hpp"

namespace inarow {

inline constexpr int kMaxTreeDepth = 200;
inline constexpr int kMaxTreeNodes = 300'000;

/// Reads nested lists of numbers, or a flat list as the leaves of a complete tree. Throws
/// InputError with the line and column.
NumberTree parse_tree(std::string_view text, int branching, int most_nodes = kMaxTreeNodes);

}  // namespace inarow
