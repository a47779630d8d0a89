#include "bench/simulator/fibre.hpp"

// AddressSanitizer must be told of each change of stack. Without it these are null.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void**, const void*, std::size_t);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void*, const void**, std::size_t*);
}

namespace inarow::bench {
namespace {

constexpr auto kStartSwitch = __sanitizer_start_switch_fiber;
constexpr auto kFinishSwitch = __sanitizer_finish_switch_fiber;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

thread_local Fibre* resumed = nullptr;

}  // namespace

Fibre::Fibre(std::function<void()> body)
    : body_(std::move(body)),
      stack_(std::make_unique_for_overwrite<std::array<char, kStackBytes>>()) {
  getcontext(&own_);
  own_.uc_stack = {.ss_sp = stack_.get(), .ss_flags = 0, .ss_size = kStackBytes};
  makecontext(&own_, begin, 0);
}

void Fibre::begin() {
  Fibre& self = *resumed;
  if (kFinishSwitch != nullptr)
    kFinishSwitch(nullptr, &self.callers_stack_, &self.callers_stack_bytes_);
  self.body_();
  self.suspend();
}

void Fibre::resume() {
  resumed = this;
  void* frames = nullptr;
  if (kStartSwitch != nullptr) kStartSwitch(&frames, stack_.get(), kStackBytes);
  swapcontext(&caller_, &own_);
  if (kFinishSwitch != nullptr) kFinishSwitch(frames, nullptr, nullptr);
}

void Fibre::suspend() {
  void* frames = nullptr;
  if (kStartSwitch != nullptr) kStartSwitch(&frames, callers_stack_, callers_stack_bytes_);
  swapcontext(&own_, &caller_);
  if (kFinishSwitch != nullptr) kFinishSwitch(frames, &callers_stack_, &callers_stack_bytes_);
}

}  // namespace inarow::bench
