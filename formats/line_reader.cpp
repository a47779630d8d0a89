#include "formats/line_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/errors.hpp"

namespace inarow {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
  throw InputError(fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));
}

}  // namespace

LineReader::LineReader(const std::string& path, const std::atomic<bool>* interrupt)
    : name_(path == "-" ? "standard input" : path),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      interrupt_(interrupt) {
  if (descriptor_ < 0) fail_to_read(name_);
}

LineReader::~LineReader() { close(descriptor_); }

std::optional<LineReader::Line> LineReader::next() {
  Line line;
  ++line_number_;
  while (true) {
    if (consumed_ == buffer_.size() && !refill()) {
      // Half a line could be a legal position, but not the one that was meant.
      if (line.text.empty() || (interrupt_ != nullptr && *interrupt_)) return std::nullopt;
      break;
    }
    const char c = buffer_[consumed_++];
    if (std::exchange(after_carriage_return_, c == '\r') && c == '\n') continue;
    if (c == '\n' || c == '\r') break;
    if (c == '\0') {
      throw InputError(place() +
                       ": a zero byte, so this is not plain text; if it is UTF-16, save "
                       "it as UTF-8");
    }
    line.is_cut = line.text.size() == kMaxLength;
    if (!line.is_cut) line.text += c;
  }
  if (line_number_ == 1 && line.text.starts_with("\xEF\xBB\xBF")) line.text.erase(0, 3);
  return line;
}

std::string LineReader::rest(std::size_t most) {
  std::string text;
  while (consumed_ < buffer_.size() || refill()) {
    text.append(buffer_, std::exchange(consumed_, buffer_.size()));
    if (text.size() > most) throw InputError(fmt::format("{} is over {} bytes long", name_, most));
  }
  return text;
}

std::string LineReader::place() const { return fmt::format("{}:{}", name_, line_number_); }

bool LineReader::refill() {
  constexpr std::size_t kBufferSize = 16384;
  constexpr int kMillisecondsBetweenLooks = 100;
  // A signal may go to another thread, so a blocking read would not notice it.
  while (!ended_ && (interrupt_ == nullptr || !*interrupt_)) {
    pollfd input{descriptor_, POLLIN, 0};
    if (poll(&input, 1, kMillisecondsBetweenLooks) <= 0) continue;
    buffer_.resize(kBufferSize);
    const ssize_t got = read(descriptor_, buffer_.data(), buffer_.size());
    if (got < 0 && errno != EINTR && errno != EAGAIN) fail_to_read(name_);
    buffer_.resize(std::max<ssize_t>(got, 0));
    consumed_ = 0;
    if (got > 0) return true;
    ended_ = got == 0;
  }
  return false;
}

}  // namespace inarow
