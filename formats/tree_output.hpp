#pragma once

#include <string>

#include "core/search/explanation.hpp"
#include "formats/json.hpp"

// A node is named by its move, or in a tree of numbers by its place among its brothers, from 1.
namespace inarow {

std::string explanation_text(const Explanation& explanation, bool zero_based);
Json explanation_json(const Explanation& explanation, bool zero_based);

/// For Graphviz.
std::string explanation_dot(const Explanation& explanation, bool zero_based);

}  // namespace inarow
