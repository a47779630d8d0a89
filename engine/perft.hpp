#pragma once

#include <cstdint>
#include <functional>

#include "core/search/job.hpp"
#include "inarow/board.hpp"
#include "parallel/workers.hpp"

namespace inarow {

/// Counts of positions, each counted once however it is reached, and of the games that end in them.
struct PositionCounts {
  std::uint64_t positions = 0;
  std::uint64_t up_to_symmetry = 0;
  std::uint64_t finished = 0;
  std::uint64_t finished_up_to_symmetry = 0;
  std::uint64_t games = 0;
  std::uint64_t x_wins = 0;
  std::uint64_t o_wins = 0;
  std::uint64_t draws = 0;

  /// Throws LimitError where a count passes 64 bits.
  PositionCounts& operator+=(const PositionCounts& other);
};

/// Perft, without repeats: reports the counts of each ply in turn, from the empty board to
/// `last_ply` or the end of play. Throws LimitError if two plies do not fit in `memory` bytes, and
/// Stopped as the job says.
void perft(const Rules& rules, int last_ply, std::size_t memory, Workers& workers, Job& job,
           const std::function<void(const PositionCounts&)>& report);

}  // namespace inarow
