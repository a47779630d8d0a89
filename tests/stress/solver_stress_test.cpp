// The solver as it ships, on several threads, against itself on one.

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <random>
#include <thread>

#include "inarow/inarow.hpp"

namespace inarow {
namespace {

constexpr SolverOptions kOnThreads{.threads = 3, .memory = 2 << 20};
constexpr Rules kWithGravity{.width = 6, .height = 5, .k = 4, .gravity = true};

Bounds bounds_on_one_thread(const Board& board) {
  return Solver(board.rules(), {.threads = 1, .memory = 2 << 20})
      .solve(board, {.weak = true, .detail = Detail::score})
      .bounds;
}

/// Its profile shows that other threads took part.
void expect_threads_to_agree(const Board& board) {
  const Solution solution =
      Solver(board.rules(), kOnThreads)
          .solve(board, {.weak = true, .on_progress = [](const Progress&) {}, .profile = true});
  EXPECT_EQ(solution.bounds.lower.value, bounds_on_one_thread(board).lower.value);
  EXPECT_GT(solution.profile->threads.size(), 1);
}

std::vector<Board> random_openings(int count, int plies) {
  std::mt19937_64 random(1);
  std::vector<Board> boards(count, Board(kWithGravity));
  for (Board& board : boards) {
    while (board.stones() < plies) board.play(board.moves()[random() % board.moves().size()]);
  }
  return boards;
}

TEST(SolverOnThreads, TheProofNumberTop) {
  expect_threads_to_agree(Board({.width = 8, .height = 4, .k = 4, .gravity = true}));
}

TEST(SolverOnThreads, FreePlacement) {
  expect_threads_to_agree(Board({.width = 7, .height = 4, .k = 4}));
}

TEST(SolverOnThreads, ThreatsOnAnOpenBoard) {
  Board board({.width = 11, .height = 11, .k = 5});
  for (const int cell : {60, 0, 50, 40}) board.play({cell});
  expect_threads_to_agree(board);
}

TEST(SolverOnThreads, Misere) {
  expect_threads_to_agree(
      Board({.width = 6, .height = 4, .k = 4, .gravity = true, .misere = true}));
}

TEST(SolverOnThreads, ABatchAndOtherCallersShareAStore) {
  const auto store =
      std::filesystem::temp_directory_path() / ("inarow-stress-" + std::to_string(getpid()));
  const std::vector<Board> boards = random_openings(12, 3);
  std::vector<Bounds> of_batch;
  std::vector<Bounds> of_callers(boards.size());
  {
    Solver solver(kWithGravity, kOnThreads, store);
    const auto solve = [&](const Board& board) {
      return solver.solve(board, {.weak = true}).bounds;
    };
    std::vector<std::jthread> callers;
    callers.reserve(boards.size());
    for (std::size_t index = 0; index < boards.size(); index += 4) {
      callers.emplace_back([&, index] {
        for (std::size_t each = index; each < index + 4; ++each)
          of_callers[each] = solve(boards[each]);
        solver.save();
      });
    }
    auto next = boards.rbegin();
    solver.run_batch([&]() -> Solver::BatchItem {
      if (next == boards.rend()) return nullptr;
      return [&, board = *next++] {
        return [&, bounds = solve(board)] { of_batch.insert(of_batch.begin(), bounds); };
      };
    });
  }
  Solver resumed(kWithGravity, kOnThreads, store);
  for (std::size_t index = 0; index < boards.size(); ++index) {
    const Bounds expected = bounds_on_one_thread(boards[index]);
    EXPECT_TRUE(of_batch.at(index) == expected && of_callers[index] == expected) << index;
    EXPECT_EQ(resumed.solve(boards[index], {.weak = true, .detail = Detail::score}).nodes, 1);
  }
  std::filesystem::remove(store);
}

TEST(SolverOnThreads, ALimitStopsThemAll) {
  Solver solver({.width = 9, .height = 7, .k = 4, .gravity = true}, kOnThreads);
  const Board board({.width = 9, .height = 7, .k = 4, .gravity = true});
  for (int round = 0; round < 3; ++round)
    EXPECT_TRUE(solver.solve(board, {.time_limit = 0.2}).stopped);
}

}  // namespace
}  // namespace inarow
