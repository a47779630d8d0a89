#pragma once

#include <algorithm>
#include <exception>

#include "task_arena.h"

namespace tbb {

struct task_group_context {
  enum Kind { isolated };
  explicit task_group_context(Kind /*kind*/) {}
};

class task_group {
 public:
  task_group() = default;
  explicit task_group(task_group_context& /*context*/) {}

  void run(const auto& work) {
    task_arena& arena = *task_arena::current;
    const std::lock_guard lock(arena.mutex);
    ++unfinished_;
    arena.tasks.push_back({[this, work] { finish(work); }, task_arena::isolation});
    arena.changed.notify_all();
  }

  void run_and_wait(const auto& work) {
    {
      const std::lock_guard lock(task_arena::current->mutex);
      ++unfinished_;
    }
    finish(work);
    wait();
  }

  void wait() {
    task_arena& arena = *task_arena::current;
    const auto may_take = [own = task_arena::isolation](const task_arena::Task& task) {
      return own == nullptr || task.isolation == own;
    };
    std::unique_lock lock(arena.mutex);
    while (unfinished_ > 0) {
      const auto found = std::ranges::find_if(arena.tasks, may_take);
      if (found == arena.tasks.end()) {
        arena.changed.wait(lock);
        continue;
      }
      const task_arena::Task task = std::move(*found);
      arena.tasks.erase(found);
      lock.unlock();
      const task_arena::Setting<const void*> isolated(task_arena::isolation, task.isolation);
      task.run();
      lock.lock();
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void finish(const auto& work) {
    std::exception_ptr failure;
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    task_arena& arena = *task_arena::current;
    const std::lock_guard lock(arena.mutex);
    if (!failure_) failure_ = failure;
    failure = nullptr;  // Its count of owners is the C++ runtime's, which the sanitizer cannot see.
    --unfinished_;
    arena.changed.notify_all();
  }

  int unfinished_ = 0;
  std::exception_ptr failure_;
};

}  // namespace tbb
