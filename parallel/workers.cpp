#include "parallel/workers.hpp"

#include <pthread.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <unistd.h>

#include <mutex>
#include <vector>

#include "core/search/simulation.hpp"
#include "inarow/solver_options.hpp"

namespace inarow {

/// It runs an arena's tasks while it waits for a task that is never run.
class Workers::Thread {
 public:
  /// Null if the system has none to give.
  static std::unique_ptr<Thread> start(tbb::task_arena& arena) {
    // oneTBB counts on this much when it nests tasks, and std::thread cannot ask for it.
    constexpr std::size_t kStackBytes = std::size_t{4} << 20;
    if (!has_room_for_a_thread()) return nullptr;
    auto thread = std::make_unique<Thread>(arena);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    thread->is_running_ = pthread_create(&thread->id_, &attributes, serve, thread.get()) == 0;
    pthread_attr_destroy(&attributes);
    return thread->is_running_ ? std::move(thread) : nullptr;
  }

  explicit Thread(tbb::task_arena& arena) : arena_(arena) {}

  ~Thread() {
    dismiss();
    if (is_running_) pthread_join(id_, nullptr);
  }

  void dismiss() { never_run_ = {}; }

 private:
  static void* serve(void* self) {
    Thread& thread = *static_cast<Thread*>(self);
    thread.arena_.execute([&] { thread.group_.wait(); });
    return nullptr;
  }

  tbb::task_arena& arena_;
  tbb::task_group group_;
  tbb::task_handle never_run_ = group_.defer([] {});
  pthread_t id_{};
  bool is_running_ = false;
};

struct Workers::Pool {
  std::once_flag started;
  pid_t process = getpid();
  tbb::task_arena arena;
  std::unique_ptr<tbb::task_group> started_work;
  std::vector<std::unique_ptr<Thread>> threads;
};

Workers::Workers(int count)
    : count_(count != 0 ? count : std::min(available_cores(), SolverOptions::kMaxThreads)),
      pool_(std::make_unique<Pool>()) {}

Workers::~Workers() {
  if (!pool_->started_work) return;
  if (pool_->process != getpid()) {
    // A forked child has none of the threads to wait for.
    [[maybe_unused]] const Pool* const abandoned = pool_.release();
    return;
  }
  for (const auto& thread : pool_->threads) thread->dismiss();
  pool_->arena.execute([&] { pool_->started_work->wait(); });
}

Workers::Pool& Workers::started_pool() {
  std::call_once(pool_->started, [&] {
    // All seats are reserved, so oneTBB starts no thread. Half are for callers, who may be many.
    pool_->arena.initialize(2 * count_, /*reserved_for_masters=*/2 * count_);
    pool_->started_work = std::make_unique<tbb::task_group>();
    pool_->process = getpid();
    for (int index = 1; index < count_; ++index) {
      auto thread = Thread::start(pool_->arena);
      if (!thread) break;
      pool_->threads.push_back(std::move(thread));
    }
  });
  return *pool_;
}

void Workers::run(const std::function<void()>& work) {
  if (Simulation::current != nullptr) return work();
  started_pool().arena.execute([&] { tbb::this_task_arena::isolate(work); });
}

Workers::StandIn::StandIn(Workers& workers)
    : workers_(workers),
      thread_(Thread::start(workers.started_pool().arena)),
      threads_(static_cast<int>(workers.pool_->threads.size()) + (thread_ ? 1 : 0)) {}

Workers::StandIn::~StandIn() = default;

void Workers::StandIn::start(std::function<void()> work) {
  Pool& pool = *workers_.pool_;
  pool.arena.execute([&] { pool.started_work->run(std::move(work)); });
}

}  // namespace inarow
