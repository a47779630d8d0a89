#pragma once

#include <cstdint>
#include <optional>

#include "core/board_list.hpp"
#include "core/search/job.hpp"

// The positions of a data set or a book. The same arguments give the same ones on any machine.
namespace inarow {

struct Selection {
  static constexpr std::uint64_t kMostPositions = 20'000'000;

  Rules rules;
  int first_ply = 0;
  int last_ply = Rules::kMaxCells;
  bool one_per_class = false;
};

/// Every such position, finished ones included, ply by ply. Nothing if there are more than
/// kMostPositions up to the last ply. Both functions throw Stopped as the job says.
std::optional<BoardList> every_position(const Selection& selection, Job& job);

/// Different unfinished positions of random games, in the order drawn. There are fewer than `count`
/// only if no more turn up.
BoardList sample_positions(const Selection& selection, std::size_t count, std::uint64_t seed,
                           Job& job);

/// A number from 0 to below 1 that depends only on the position and the seed.
double lot_of(const PackedBoard& board, std::uint64_t seed);

/// Whether a seeded estimate shows beyond doubt that the game has more than so many positions up to
/// a ply. It takes a moment and no memory, where counting them could take all of both.
bool has_over(double positions, const Rules& rules, int last_ply, Job& job);

}  // namespace inarow
