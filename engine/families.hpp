#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/games/technique.hpp"
#include "engine/backend.hpp"

namespace inarow {

/// A family of games: a folder of core/games, and a file of engine/backends.
struct Family {
  /// A game for the referee to judge the family on: whole, or from so many empty cells.
  struct Example {
    const char* game;
    int empty_cells = 0;
  };

  std::string_view name;
  /// Null for a game or an algorithm that the family does not serve.
  std::unique_ptr<Backend> (*make_backend)(const Setup& setup);
  std::span<const TechniqueInfo> techniques;
  std::vector<Example> examples;
  std::string_view suite{};  ///< Of bench/suites, for its ablation.
  /// For each technique that is not at work in that suite, a file of bench/suites in which it is;
  /// or nothing, if another family's ablation has it.
  std::map<std::string_view, std::string_view> other_suites{};
};

/// A game goes to the first that serves it. The last serves all, and is tuned for none.
std::span<const Family> families();

/// Highway's name for the instructions that the searches use. A package chooses them as it loads.
const char* search_vectors();

}  // namespace inarow
