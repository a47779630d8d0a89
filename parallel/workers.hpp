#pragma once

#include <functional>
#include <memory>

namespace inarow {

/// A fixed number of oneTBB threads. None is started until it has work.
class Workers {
 public:
  explicit Workers(int count);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  int count() const { return count_; }

  /// Runs `work` and waits for it. Tasks that it spawns go to these threads, and while it waits for
  /// them it picks up no unrelated work.
  void run(const std::function<void()>& work);

  /// Leaves `work` to the next free thread, which prefers it to helping with a running search.
  /// Requires: it throws nothing.
  void start(std::function<void()> work);

  /// The number of the calling thread among its workers, or 0 for any other thread.
  static int current_index();

 private:
  struct Arena;

  int count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace inarow
