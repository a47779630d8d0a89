#include "parallel/workers.hpp"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/search/simulation.hpp"
#include "inarow/solver_options.hpp"
#include "parallel/thread.hpp"

namespace inarow {

/// The task of one call to `run`. Its caller makes it and waits for it, so it never outlives the
/// thread that made it, which oneTBB 2022.0 to 2022.2 require.
struct RootTask {
  tbb::task_group_context context{tbb::task_group_context::isolated};
  tbb::task_group group{context};
};

/// What there is for the threads to do. A thread helps with a root task by waiting for it, since
/// oneTBB gives a thread that waits in an arena the other tasks of that arena.
class Workers::Pool {
 public:
  /// All slots are reserved, so oneTBB starts no thread. Half are for callers, who may be many.
  explicit Pool(int threads) : arena_(2 * threads, /*reserved_for_masters=*/2 * threads) {}

  void run(const std::function<void()>& work) {
    const auto root = std::make_shared<RootTask>();
    // The helpers wait for the same group, and must not get the exception.
    std::exception_ptr failure;
    const auto task = [&] {
      try {
        announce([&] { roots_.push_back(root); });
        announced_.notify_all();
        tbb::this_task_arena::isolate(work);
      } catch (...) {
        failure = std::current_exception();
      }
      const std::lock_guard lock(mutex_);
      std::erase(roots_, root);
    };
    arena_.execute([&] { root->group.run_and_wait(task); });
    if (failure) std::rethrow_exception(failure);
  }

  void start(std::function<void()> work) {
    announce([&] { started_.push_back(std::move(work)); });
    announced_.notify_one();
  }

  /// The life of one thread. Work that was started comes before helping another thread.
  void serve(const bool& is_dismissed) {
    for (std::unique_lock lock(mutex_); !is_dismissed && !is_closed_; lock.lock()) {
      if (!started_.empty()) {
        const auto work = std::move(started_.front());
        started_.pop_front();
        lock.unlock();
        work();
      } else if (!roots_.empty()) {
        const auto root = roots_.front();
        lock.unlock();
        help_with(*root);
      } else {
        const std::uint64_t seen = announcements_;
        lock.unlock();
        wait_for_announcement_after(seen);
      }
    }
  }

  void dismiss(bool& is_dismissed) {
    announce([&] { is_dismissed = true; });
    announced_.notify_all();
  }

  /// Dismisses every thread.
  void close() { dismiss(is_closed_); }

 private:
  void announce(const auto& change) {
    const std::lock_guard lock(mutex_);
    change();
    ++announcements_;
  }

  void help_with(RootTask& root) try {
    arena_.execute([&] { root.group.wait(); });
  } catch (const std::bad_alloc&) {
    // Its caller can do it alone.
  }

  /// One search often follows another within microseconds, and waking a thread takes longer.
  void wait_for_announcement_after(std::uint64_t seen) {
    using Clock = std::chrono::steady_clock;
    const auto has_come = [&] { return announcements_ != seen; };
    const auto sleep_at = Clock::now() + std::chrono::microseconds(200);
    while (Clock::now() < sleep_at) {
      if (has_come()) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    announced_.wait(lock, has_come);
  }

  tbb::task_arena arena_;
  std::mutex mutex_;
  std::condition_variable announced_;
  std::atomic<std::uint64_t> announcements_ = 0;
  bool is_closed_ = false;
  std::deque<std::function<void()>> started_;
  std::vector<std::shared_ptr<RootTask>> roots_;
};

/// A thread that serves a pool for as long as this lives, if the system has one to give.
class Workers::Member {
 public:
  Member(Pool& pool, std::size_t stack_bytes) : pool_(pool) {
    if (has_room_for_a_thread())
      thread_ = Thread::start(stack_bytes, [this] { pool_.serve(is_dismissed_); });
  }
  ~Member() { pool_.dismiss(is_dismissed_); }

  bool has_thread() const { return thread_ != nullptr; }

 private:
  Pool& pool_;
  bool is_dismissed_ = false;  // under the pool's lock
  std::unique_ptr<Thread> thread_;
};

struct Workers::Threads {
  explicit Threads(int count) : pool(count) {}
  ~Threads() { pool.close(); }

  pid_t process = getpid();
  Pool pool;
  std::vector<std::unique_ptr<Member>> members;
};

Workers::Workers(int count, std::size_t stack_bytes)
    : count_(count != 0 ? count : std::min(available_cores(), SolverOptions::kMaxThreads)),
      stack_bytes_(stack_bytes) {}

Workers::~Workers() {
  if (!threads_ || threads_->process == getpid()) return;
  // A forked child has none of the threads to wait for.
  [[maybe_unused]] const Threads* const abandoned = threads_.release();
}

Workers::Threads& Workers::started_threads() {
  const std::lock_guard lock(starting_);
  if (threads_) return *threads_;
  threads_ = std::make_unique<Threads>(count_);
  for (int index = 1; index < count_; ++index) {
    auto member = std::make_unique<Member>(threads_->pool, stack_bytes_);
    if (!member->has_thread()) break;
    threads_->members.push_back(std::move(member));
  }
  return *threads_;
}

void Workers::run(const std::function<void()>& work) {
  if (Simulation::current != nullptr) return work();
  started_threads().pool.run(work);
}

Workers::ExtraThread::ExtraThread(Workers& workers)
    : pool_(workers.started_threads().pool),
      member_(std::make_unique<Member>(pool_, workers.stack_bytes_)),
      threads_(static_cast<int>(workers.threads_->members.size()) +
               (member_->has_thread() ? 1 : 0)) {}

Workers::ExtraThread::~ExtraThread() = default;

void Workers::ExtraThread::start(std::function<void()> work) { pool_.start(std::move(work)); }

}  // namespace inarow
