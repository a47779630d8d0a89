#include "parallel/stack.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <exception>
#include <string>

#include "core/search/simulation.hpp"
#include "inarow/errors.hpp"
#include "parallel/machine.hpp"
#include "parallel/thread.hpp"

namespace inarow {
namespace {

/// The addresses that a thread's stack can be counted on to have.
struct StackRange {
  std::uintptr_t lowest = 0;
  std::size_t bytes = 0;
};

StackRange own_stack() {
  // The main thread's stack grows as it is used, and cannot once the address space is full.
  if (gettid() == getpid() && address_space_limit()) return {};
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(lowest), bytes};
}

}  // namespace

bool has_stack(std::size_t bytes) {
  if (Simulation::current != nullptr) return true;  // It gives its workers their stacks.
  thread_local const StackRange stack = own_stack();
  // A host's coroutine has a stack outside the range, of which nothing is known.
  const auto left = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack.lowest;
  return left >= bytes && left <= stack.bytes;
}

void run_on_new_stack(std::size_t bytes, const std::function<void()>& work) {
  std::exception_ptr failure;
  auto thread = Thread::start(bytes, [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (!thread) {
    throw LimitError("cannot get " + std::to_string((bytes >> 20) + 1) +
                     " MiB of memory for a stack, or a thread to use it");
  }
  // A signal must reach the new thread, where it can end a wait.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  thread.reset();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace inarow
