#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "verify/self_check/audit.hpp"

namespace inarow {

void PrintTo(Score score, std::ostream* out);
void PrintTo(Bounds bounds, std::ostream* out);
void PrintTo(Move move, std::ostream* out);
void PrintTo(const Mismatch& mismatch, std::ostream* out);

}  // namespace inarow

namespace inarow::test {

/// A test's parameter: random positions of a game.
struct Sample {
  const char* game;
  int empty_cells;
};

inline void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.game; }

/// The game and the board, for a failure's message.
std::string describe(const Board& board);

/// A game's spec as a part of a test's name.
std::string identifier(std::string_view spec);

/// Names a test after its parameter: a game's spec, or something with a `game`.
inline constexpr auto name_of_game = [](const auto& each) {
  if constexpr (requires { each.param.game; }) {
    return identifier(each.param.game);
  } else {
    return identifier(each.param);
  }
};

}  // namespace inarow::test
