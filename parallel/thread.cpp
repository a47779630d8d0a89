#include "parallel/thread.hpp"

namespace inarow {

std::unique_ptr<Thread> Thread::start(std::size_t stack_bytes, std::function<void()> work) {
  // For the thread's own variables, and the calls that lead to a search.
  constexpr std::size_t kSpareBytes = std::size_t{512} << 10;
  const auto run = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  std::unique_ptr<Thread> thread(new Thread(std::move(work)));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes + kSpareBytes);
  thread->is_running_ = pthread_create(&thread->id_, &attributes, run, thread.get()) == 0;
  pthread_attr_destroy(&attributes);
  return thread->is_running_ ? std::move(thread) : nullptr;
}

Thread::~Thread() {
  if (is_running_) pthread_join(id_, nullptr);
}

}  // namespace inarow
