#include "parallel/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>

namespace inarow {
namespace {

/// oneTBB starts fewer threads than cores unless told otherwise, and the smallest such setting caps
/// every arena in the process. So there is one setting, and it only grows.
void allow_threads(int count) {
  static std::mutex mutex;
  static std::unique_ptr<tbb::global_control> control;
  static int allowed = 0;
  const std::lock_guard lock(mutex);
  if (count <= allowed) return;
  allowed = count;
  // The setting counts the calling thread, which only waits during a batch.
  control = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                  count + 1);
}

}  // namespace

struct Workers::Arena {
  tbb::task_arena& get(int count) {
    std::call_once(started, [&] {
      allow_threads(count);
      tasks.initialize(count, /*reserved_for_masters=*/0);
    });
    return tasks;
  }

  std::once_flag started;
  tbb::task_arena tasks;
};

Workers::Workers(int count) : count_(count), arena_(std::make_unique<Arena>()) {}
Workers::~Workers() = default;

void Workers::run(const std::function<void()>& work) {
  if (count_ == 1) return work();
  arena_->get(count_).execute([&] { tbb::this_task_arena::isolate(work); });
}

void Workers::start(std::function<void()> work) { arena_->get(count_).enqueue(std::move(work)); }

int Workers::current_index() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

}  // namespace inarow
