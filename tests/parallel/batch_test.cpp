#include "parallel/batch.hpp"

#include <gtest/gtest.h>

#include <future>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace inarow {
namespace {

TEST(Batch, DeliversInOrderEvenIfALaterItemFinishesFirst) {
  Workers workers(4);
  std::promise<void> second_has_run;
  std::vector<int> delivered;
  int next = 0;
  run_batch(workers, [&]() -> BatchItem {
    if (next == 10'000) return nullptr;
    return [&, index = next++] {
      if (index == 0) second_has_run.get_future().wait();
      if (index == 1) second_has_run.set_value();
      return [&, index] { delivered.push_back(index); };
    };
  });
  std::vector<int> expected(10'000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(delivered, expected);
}

TEST(Batch, DeliversWhileTheReaderWaits) {
  for (const int threads : {1, 2}) {
    Workers workers(threads);
    std::promise<int> answer;
    int received = 0;
    bool asked = false;
    run_batch(workers, [&]() -> BatchItem {
      if (!std::exchange(asked, true)) return [&] { return [&] { answer.set_value(7); }; };
      received = answer.get_future().get();
      return nullptr;
    });
    EXPECT_EQ(received, 7);
  }
}

TEST(Batch, DeliversWhatCameBeforeAFailure) {
  Workers workers(3);
  int next = 0;
  int delivered = 0;
  const auto endless = [&]() -> BatchItem {
    return [&, index = next++] {
      if (index == 50) throw std::runtime_error("item 50");
      return [&] { ++delivered; };
    };
  };
  EXPECT_THROW(run_batch(workers, endless), std::runtime_error);
  EXPECT_EQ(delivered, 50);
}

// Under oneTBB 2022.0 to 2022.2, a task that outlives the thread that made it is used after it is
// freed.
TEST(Batch, WorkersOutliveTheThreadsThatCalledThem) {
  std::atomic<int> runs = 0;
  for (int round = 0; round < 50; ++round) {
    Workers workers(3);
    const auto search = [&] { workers.run([&] { ++runs; }); };
    std::thread(search).join();
    std::thread([&] {
      run_batch(workers, [&, left = 3]() mutable -> BatchItem {
        if (left-- == 0) return nullptr;
        return [&] { return search(), [] {}; };
      });
    }).join();
  }
  EXPECT_EQ(runs, 200);
}

}  // namespace
}  // namespace inarow
