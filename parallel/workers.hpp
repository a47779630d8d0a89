#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "parallel/machine.hpp"
#include "parallel/stack.hpp"

namespace inarow {

/// A oneTBB arena, and threads of its own that run its tasks. oneTBB's threads would need a
/// process-wide setting to outnumber the cores, and it aborts if the system refuses it one.
///
/// The caller counts as one of the threads. The others start when there is work, and they are only
/// as many as can be had.
class Workers {
  class Pool;
  class Member;
  struct Threads;

 public:
  /// While it lives, another thread takes the place of a caller that only hands out work.
  class ExtraThread {
   public:
    explicit ExtraThread(Workers& workers);
    ~ExtraThread();

    /// How many threads there are to run what is started.
    int threads() const { return threads_; }

    /// Leaves `work` to the next free thread. Requires: there is a thread; `work` throws nothing.
    void start(std::function<void()> work);

   private:
    Pool& pool_;
    std::unique_ptr<Member> member_;
    int threads_;
  };

  /// 0 stands for the cores that this process may use.
  explicit Workers(int count, std::size_t stack_bytes = kLeastStackBytes);
  Workers(Workers&&) = delete;
  ~Workers();

  int count() const { return count_; }
  bool outnumber_cores() const { return count_ > 1 && count_ > available_cores(); }

  /// Runs `work` and waits for it. Tasks that it spawns go to these threads, and while it waits for
  /// them it picks up no unrelated work.
  void run(const std::function<void()>& work);

 private:
  Threads& started_threads();

  int count_;
  std::size_t stack_bytes_;
  std::mutex starting_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace inarow
