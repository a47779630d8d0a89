#pragma once

#include <ucontext.h>

#include <array>
#include <functional>
#include <memory>

namespace inarow::bench {

/// A function with a stack of its own, which runs on the caller's thread until it suspends itself.
class Fibre {
 public:
  /// Requires: `body` throws nothing, and suspends in no `catch` block while another fibre is in
  /// one.
  explicit Fibre(std::function<void()> body);
  Fibre(Fibre&&) = delete;

  /// Requires: the body has not returned.
  void resume();
  void suspend();

 private:
  static constexpr std::size_t kStackBytes = std::size_t{4} << 20;  // as a thread of Workers has

  static void begin();

  std::function<void()> body_;
  std::unique_ptr<std::array<char, kStackBytes>> stack_;
  ucontext_t own_{};
  ucontext_t caller_{};
  const void* callers_stack_ = nullptr;
  std::size_t callers_stack_bytes_ = 0;
};

}  // namespace inarow::bench
