#pragma once

// As much of oneTBB as the library uses, on locks that ThreadSanitizer can see. As in oneTBB, tasks
// are run by the threads that wait in their arena, and one that waits in isolation takes only tasks
// that were made there.

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <utility>

namespace tbb {

class task_arena {
 public:
  task_arena(int /*slots*/, int /*reserved*/) {}

  void execute(const auto& work) {
    const Setting<task_arena*> entered(current, this);
    work();
  }

  /// Sets a variable for as long as it lives.
  template <class Value>
  struct Setting {
    Setting(Value& variable, Value value)
        : changed(variable), old(std::exchange(variable, value)) {}
    ~Setting() { changed = old; }

    Value& changed;
    Value old;
  };

  struct Task {
    std::function<void()> run;
    const void* isolation;
  };

  static inline thread_local task_arena* current = nullptr;
  static inline thread_local const void* isolation = nullptr;

  std::mutex mutex;
  std::condition_variable changed;
  std::list<Task> tasks;
};

namespace this_task_arena {

void isolate(const auto& work) {
  const char tag = 0;
  const task_arena::Setting<const void*> isolated(task_arena::isolation, &tag);
  work();
}

}  // namespace this_task_arena
}  // namespace tbb
