#include "parallel/batch.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>

namespace inarow {
namespace {

/// The items that have been read and not yet delivered. A task's last use of it is to unlock it,
/// so it can end as soon as `finish` returns.
class Backlog {
 public:
  /// Waits for room. Returns false after a failure.
  bool add(BatchItem item) {
    std::unique_lock lock(mutex_);
    if (slots_.size() >= kMaxItems) {
      changed_.wait(lock, [&] { return slots_.size() <= kMaxItems / 2; });
    }
    if (failure_) return false;
    slots_.push_back({std::move(item), nullptr});
    return true;
  }

  /// oneTBB does not keep tasks in order, so each takes the oldest item that is waiting.
  void run_next() {
    std::unique_lock lock(mutex_);
    Slot& slot = slots_[started_++];
    const bool skip = failure_ != nullptr;
    lock.unlock();
    std::function<void()> delivery = [] {};
    try {
      if (!skip) delivery = slot.item();
    } catch (...) {
      delivery = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    lock.lock();
    slot.delivery = std::move(delivery);
    deliver_finished();
  }

  void finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return slots_.empty(); });
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  /// Bounds the memory, and is enough that one hard item seldom leaves the other threads idle.
  static constexpr std::size_t kMaxItems = 4096;

  struct Slot {
    BatchItem item;
    std::function<void()> delivery;
  };

  void deliver_finished() {
    for (; !slots_.empty() && slots_.front().delivery; slots_.pop_front(), --started_) {
      try {
        if (!failure_) slots_.front().delivery();
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
    if (slots_.size() <= kMaxItems / 2) changed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Slot> slots_;
  std::size_t started_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void run_batch(Workers& workers, const std::function<BatchItem()>& next) {
  if (workers.count() == 1) {
    while (const BatchItem item = next()) item()();
    return;
  }
  Backlog backlog;
  try {
    while (BatchItem item = next()) {
      if (!backlog.add(std::move(item))) break;
      workers.start([&backlog] { backlog.run_next(); });
    }
  } catch (...) {
    backlog.finish();
    throw;
  }
  backlog.finish();
}

}  // namespace inarow
