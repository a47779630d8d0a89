#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "inarow/board.hpp"

namespace inarow {

/// An unfinished position to put to an engine.
struct Question {
  Board board;
  std::optional<std::vector<Move>> moves;  ///< Those that lead to it, if any are known.
};

constexpr std::size_t kMostQuestions = 200'000;

struct Syllabus {
  std::vector<Question> questions;  ///< Ply by ply.
  bool is_whole_game = false;
};

/// Every unfinished position, if there are at most kMostQuestions and no sample is asked for.
/// Otherwise different positions of seeded random games, from `first_ply` on: fewer than `count`
/// only if no more turn up. Throws InputError if none does, and Stopped on an interrupt.
Syllabus choose_questions(const Rules& rules, std::optional<int> count,
                          std::optional<int> first_ply, std::uint64_t seed,
                          const std::atomic<bool>* interrupt);

/// The earliest ply from which positions of this game are quick to grade.
int first_easy_ply(const Rules& rules);

}  // namespace inarow
