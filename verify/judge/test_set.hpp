#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "verify/self_check/cases.hpp"

namespace inarow {

/// An unfinished position to put to an engine.
struct TestPosition {
  Board board;
  std::optional<std::vector<Move>> moves;  ///< Those that lead to it, if any are known.
  std::optional<Case> truth{};             ///< Once it has been solved.
};

constexpr std::size_t kMostTestPositions = 200'000;

struct SampleChoice {
  std::optional<bool> is_decisive{};
  std::optional<int> positions{};
  std::optional<int> from_ply{};

  /// If no kind is named. No decisive position is lost, so they are a poor test of values.
  bool prefers_decisive = true;
};

struct TestSet {
  std::vector<TestPosition> questions;  ///< Ply by ply.
  bool is_whole_game = false;
  std::size_t decisive = 0;
};

/// Every unfinished position, if there are at most kMostTestPositions and no sample is asked for.
/// Otherwise different positions of seeded games: fewer than asked only if no more turn up. If no
/// kind is named, random ones make up for a want of decisive ones.
/// Throws InputError if none turns up, and Stopped on an interrupt.
TestSet choose_test_set(Engine& solver, const SampleChoice& choice, std::uint64_t seed,
                        const Request& request,
                        const std::function<void(std::size_t)>& on_drawn = {});

/// The score of a position and of its moves, unless a limit strikes.
std::optional<Case> truth_about(Engine& solver, const Board& board, const Request& request);

/// The earliest ply from which positions of this game are quick to grade.
int first_easy_ply(const Rules& rules);

}  // namespace inarow
