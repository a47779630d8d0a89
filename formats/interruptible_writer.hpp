#pragma once

#include <atomic>
#include <string_view>

namespace inarow {

/// Writes to an open file, pipe or terminal. Once `interrupt` is set it gives up on a reader that
/// has stopped, and then writes no more, so that what was read has no gap.
class InterruptibleWriter {
 public:
  InterruptibleWriter(int descriptor, const std::atomic<bool>* interrupt)
      : descriptor_(descriptor), interrupt_(interrupt) {}

  /// False, with the cause in `errno`, unless all was written.
  bool write(std::string_view bytes);

 private:
  int descriptor_;
  const std::atomic<bool>* interrupt_;
  std::atomic<bool> has_given_up_ = false;
  std::atomic<int> room_ = 0;  ///< Bytes that can be written with no wait.
};

}  // namespace inarow
