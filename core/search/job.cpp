#include "core/search/job.hpp"

#include <thread>

namespace inarow {

WorkerId this_worker() {
  if (Simulation::current != nullptr) return -1 - Simulation::current->running_worker();
  // A thread's own id would not do: a later thread may get it, with nothing to order the two.
  static std::atomic<WorkerId> threads = 0;
  thread_local const WorkerId self = threads.fetch_add(1, std::memory_order_relaxed) + 1;
  return self;
}

void Job::check() {
  if (poll_ && this_worker() == polling_thread_ && seconds() >= next_poll_) {
    poll_();
    next_poll_ = seconds() + kSecondsBetweenReports;
  }
  if (limits_.is_interrupted()) throw Stopped();
  if (limits_.seconds || report_) {
    const double now = seconds();
    if (limits_.seconds && now >= *limits_.seconds) throw Stopped();
    if (report_ && now >= next_report_.load()) {
      const std::unique_lock lock(mutex_, std::try_to_lock);
      if (lock.owns_lock()) {
        next_report_.store(now + kSecondsBetweenReports);
        report_();
      }
    }
  }
  if (nodes() >= node_limit_) throw Cancelled();
  if (Simulation::current != nullptr) {
    Simulation::current->let_others_run();
  } else if (takes_turns_) {
    std::this_thread::yield();
  }
}

void Job::add_to_profile(std::span<const PlyProfile> plies) {
  const std::lock_guard lock(mutex_);
  for (std::size_t ply = 0; ply < plies.size(); ++ply) profile_->plies[ply] += plies[ply];
}

void Job::add_span(double begin, std::uint64_t nodes) {
  if (nodes == 0) return;
  const double end = seconds();
  const std::lock_guard lock(mutex_);
  const auto id = this_worker();
  const auto thread = std::find(thread_ids_.begin(), thread_ids_.end(), id) - thread_ids_.begin();
  if (thread == std::ssize(thread_ids_)) {
    thread_ids_.push_back(id);
    profile_->threads.emplace_back();
  }
  ThreadProfile& total = profile_->threads[thread];
  total.nodes += nodes;
  total.tasks += 1;
  total.busy_seconds += end - begin;
  if (profile_->spans.size() < Profile::kMaxSpans) {
    profile_->spans.push_back({static_cast<int>(thread), begin, end, nodes});
  }
}

}  // namespace inarow
