#pragma once

#include <string_view>

#include "core/games/number_tree.hpp"
#include "core/search/explanation.hpp"
#include "formats/json.hpp"

namespace inarow {

inline constexpr int kMaxTreeDepth = 200;
inline constexpr int kMaxTreeNodes = 300'000;

/// Reads nested lists of numbers, in any brackets and with a name or not, or a flat list as the
/// leaves of a complete tree. Throws InputError with the line and column.
NumberTree parse_tree(std::string_view text, int branching, int most_nodes = kMaxTreeNodes);

/// A node is named by its move, or in a tree of numbers by its place among its brothers, from 1.
std::string explanation_text(const Explanation& explanation, bool zero_based);
Json explanation_json(const Explanation& explanation, bool zero_based);

/// For Graphviz.
std::string explanation_dot(const Explanation& explanation, bool zero_based);

}  // namespace inarow
