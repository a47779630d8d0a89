#include "parallel/stack.hpp"

#include <gtest/gtest.h>
#include <pthread.h>

#include <thread>

#include "inarow/inarow.hpp"

namespace inarow {
namespace {

void on_a_small_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 128 << 10);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Stacks, AHostsSmallThreadCanSolveGomoku) {
  on_a_small_stack([] {
    Board board(Rules::gomoku());
    for (const int cell : {112, 210, 113, 180, 114, 150}) board.play({cell});
    Solver solver(board.rules(), {.threads = 2, .memory = 1 << 20});
    EXPECT_EQ(board.plies_to_end(solver.solve(board).bounds.lower), 3);
  });
}

TEST(Stacks, WorkMovesOnlyIfItMustAndItsExceptionComesBack) {
  on_a_small_stack([] {
    const auto id = [] { return std::this_thread::get_id(); };
    EXPECT_EQ(with_stack(1024, id), id());
    EXPECT_NE(with_stack(1 << 20, id), id());
    EXPECT_THROW(with_stack(1 << 20, [] { throw InputError("bad"); }), InputError);
  });
}

}  // namespace
}  // namespace inarow
