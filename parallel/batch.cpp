#include "parallel/batch.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

namespace inarow {
namespace {

/// The items that have been read and not yet delivered. A task's last use of it is to unlock it,
/// so it can end as soon as `finish` returns.
class PendingItems {
 public:
  explicit PendingItems(Workers::ExtraThread& threads) : threads_(threads) {}

  /// Waits for room. Returns false after a failure.
  bool add(BatchItem item) {
    std::unique_lock lock(mutex_);
    if (slots_.size() >= room_) {
      changed_.wait(lock, [&] { return slots_.size() <= room_ / 2; });
    }
    if (failure_) return false;
    slots_.push_back({std::move(item)});
    if (tasks_ == threads_.threads()) return true;
    threads_.start([this] { run_waiting_items(); });
    ++tasks_;
    return true;
  }

  void finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return tasks_ == 0; });
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Slot {
    BatchItem item;
    std::function<void()> delivery{};
    std::exception_ptr failure{};
  };

  /// A thread helps with another's search only once no item is waiting.
  void run_waiting_items() {
    std::unique_lock lock(mutex_);
    while (started_ < slots_.size()) {
      Slot& slot = slots_[started_++];
      const bool skip = failure_ != nullptr;
      lock.unlock();
      std::function<void()> delivery = [] {};
      try {
        if (!skip) delivery = slot.item();
      } catch (...) {
        slot.failure = std::current_exception();
      }
      lock.lock();
      slot.delivery = std::move(delivery);
      deliver_finished(lock);
    }
    if (--tasks_ == 0) changed_.notify_one();
  }

  /// One thread delivers for all, and not under the lock: a delivery may wait for a slow reader.
  void deliver_finished(std::unique_lock<std::mutex>& lock) {
    if (std::exchange(is_delivering_, true)) return;
    for (; !slots_.empty() && slots_.front().delivery; drop_front()) {
      if (failure_) continue;
      Slot& slot = slots_.front();
      lock.unlock();
      try {
        if (!slot.failure) slot.delivery();
      } catch (...) {
        slot.failure = std::current_exception();
      }
      lock.lock();
      failure_ = slot.failure;
    }
    is_delivering_ = false;
  }

  void drop_front() {
    slots_.pop_front();
    --started_;
    if (slots_.size() == room_ / 2) changed_.notify_one();
  }

  Workers::ExtraThread& threads_;
  /// Bounds the memory. Behind an item that is so much harder than the rest, threads help with it.
  std::size_t room_ = std::size_t{256} * threads_.threads();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Slot> slots_;
  std::size_t started_ = 0;
  int tasks_ = 0;
  bool is_delivering_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void run_batch(Workers& workers, const std::function<BatchItem()>& next) {
  std::optional<Workers::ExtraThread> extra;
  if (workers.count() == 1 || extra.emplace(workers).threads() == 0) {
    while (const BatchItem item = next()) item()();
    return;
  }
  PendingItems backlog(*extra);
  try {
    while (BatchItem item = next()) {
      if (!backlog.add(std::move(item))) break;
    }
  } catch (...) {
    backlog.finish();
    throw;
  }
  backlog.finish();
}

}  // namespace inarow
