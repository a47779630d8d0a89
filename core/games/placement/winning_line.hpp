#pragma once

#include <vector>

#include "inarow/solution.hpp"

namespace inarow {

/// A forced win, and one game of it against a stubborn defence.
struct WinningLine {
  ForcedWin win;
  std::vector<Move> moves;
};

}  // namespace inarow
