#pragma once

#include <span>
#include <string_view>

#include "inarow/rules.hpp"

namespace inarow {

/// How the root search turns a request into a backend's searches.
enum class Root {
  every_move,      ///< Each move in turn, even when the best score has been found.
  moves_in_order,  ///< Each move in turn, with the window that is left.
  whole_window,    ///< One search for the score, and more for the best move.
  null_windows,    ///< MTD(f) for the score, and more searches for the best move.
};

/// What an algorithm can do.
struct AlgorithmInfo {
  std::string_view name;
  Root root;
  bool has_table = false;
  /// If it uses threads on one position, the algorithm that it is on one.
  std::string_view sequential{};

  bool uses_threads() const { return !sequential.empty(); }
};

/// The rungs of the ladder from the lowest, and then `best` and `dfpn`.
std::span<const AlgorithmInfo> algorithms();

/// A board large enough that threads pay for the rungs with a table.
inline constexpr Rules kLargerLadderBoard{.width = 6, .height = 4, .k = 4, .gravity = true};

}  // namespace inarow
