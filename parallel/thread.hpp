#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <memory>

namespace inarow {

/// A thread with a stack of a given size, which std::thread cannot ask for. It is joined at its
/// end.
class Thread {
 public:
  /// Null if the system has none to give. `work` can use `stack_bytes`, and must throw nothing.
  static std::unique_ptr<Thread> start(std::size_t stack_bytes, std::function<void()> work);

  Thread(Thread&&) = delete;
  ~Thread();

 private:
  explicit Thread(std::function<void()> work) : work_(std::move(work)) {}

  std::function<void()> work_;
  pthread_t id_{};
  bool is_running_ = false;
};

}  // namespace inarow
