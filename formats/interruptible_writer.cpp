#include "formats/interruptible_writer.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace inarow {

bool InterruptibleWriter::write(std::string_view bytes) {
  constexpr int kMillisecondsBetweenLooks = 100;
  // Two writers may lead to one pipe, and so the room that one has seen may be gone.
  static std::atomic<const InterruptibleWriter*> last_used = nullptr;
  if (last_used.exchange(this) != this) room_ = 0;
  while (!bytes.empty() && !has_given_up_) {
    // A signal may go to another thread, so a blocking write would not notice it.
    const bool is_interrupted = interrupt_ != nullptr && *interrupt_;
    pollfd output{descriptor_, POLLOUT, 0};
    const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), PIPE_BUF));
    if (room_ < size) {
      if (poll(&output, 1, kMillisecondsBetweenLooks) <= 0) {
        has_given_up_ = is_interrupted;
        continue;
      }
      room_ = PIPE_BUF;  // A pipe that is ready has room for this much.
    }
    room_ -= size;
    const ssize_t written = ::write(descriptor_, bytes.data(), size);
    if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  if (!bytes.empty()) errno = EINTR;
  return bytes.empty();
}

}  // namespace inarow
