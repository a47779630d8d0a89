// The threads of a Web Worker: there is one, and the linker has given it its stack.

#include "inarow/errors.hpp"
#include "parallel/batch.hpp"
#include "parallel/tasks.hpp"

namespace inarow {

struct Workers::Threads {};

Workers::Workers(int /*count*/, std::size_t stack_bytes) : count_(1), stack_bytes_(stack_bytes) {}
Workers::~Workers() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): elsewhere it needs its threads
void Workers::run(const std::function<void()>& work) { work(); }

void run_together(int helpers, const std::function<void()>& work) {
  for (int call = 0; call <= helpers; ++call) work();
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t index = 0; index < count; ++index) work(index);
}

void run_batch(Workers& /*workers*/, const std::function<BatchItem()>& next) {
  while (const BatchItem item = next()) item()();
}

bool has_stack(std::size_t bytes) { return bytes <= INAROW_STACK_BYTES; }

void run_on_new_stack(std::size_t /*bytes*/, const std::function<void()>& /*work*/) {
  throw LimitError("this search needs a larger stack than the page has");
}

}  // namespace inarow
