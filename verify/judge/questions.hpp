#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/board.hpp"

namespace inarow {

/// An unfinished position to put to an engine.
struct Question {
  Board board;
  std::optional<std::vector<Move>> moves;  ///< Those that lead to it, if any are known.
};

constexpr std::size_t kMostQuestions = 200'000;

/// Every unfinished position of the game, ply by ply. Nothing if there are over kMostQuestions.
std::optional<std::vector<Question>> every_question(const Rules& rules);

/// The earliest ply from which positions of this game are quick to grade.
int first_easy_ply(const Rules& rules);

/// Different positions of seeded random games, from `first_ply` on, or from as late as such games
/// last. There are fewer than `count` only if no more turn up.
std::vector<Question> sample_questions(const Rules& rules, int count, int first_ply,
                                       std::uint64_t seed);

}  // namespace inarow
