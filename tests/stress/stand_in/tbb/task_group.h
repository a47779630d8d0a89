#pragma once

// As much of oneTBB's task_group as the schedules use, with a thread for each task.

#include <future>
#include <vector>

namespace tbb {

struct task_group_context {
  enum Kind { isolated };
  explicit task_group_context(Kind /*kind*/) {}
};

class task_group {
 public:
  explicit task_group(task_group_context& /*context*/) {}

  void run(const auto& task) { tasks_.push_back(std::async(std::launch::async, task)); }

  void run_and_wait(const auto& task) {
    tasks_.insert(tasks_.begin(), std::async(std::launch::deferred, task));
    for (auto& each : tasks_) each.wait();
    for (auto& each : tasks_) each.get();
  }

 private:
  std::vector<std::future<void>> tasks_;
};

}  // namespace tbb
