#pragma once

#include <atomic>
#include <map>
#include <mutex>

namespace tbb {

template <class Value>
class enumerable_thread_specific {
 public:
  Value& local() {
    // A thread's id would not do: a later thread may get it, with nothing to order the two.
    static std::atomic<int> threads = 0;
    thread_local const int self = threads.fetch_add(1, std::memory_order_relaxed);
    const std::lock_guard lock(mutex_);
    return values_[self];
  }

 private:
  std::mutex mutex_;
  std::map<int, Value> values_;
};

}  // namespace tbb
