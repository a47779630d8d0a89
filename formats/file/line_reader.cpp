#include "formats/file/line_reader.hpp"

#include <iconv.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <utility>

namespace inarow {

namespace {

std::shared_ptr<void> open_utf16() {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw LimitError("this system cannot read UTF-16");
  return {converter, iconv_close};
}

}  // namespace

LineReader::LineReader(const std::string& path, const std::atomic<bool>* interrupt,
                       std::size_t max_length)
    : name_(path == "-" ? "standard input" : path), interrupt_(interrupt), max_length_(max_length) {
  file_.reset(path == "-" ? fdopen(dup(STDIN_FILENO), "r") : std::fopen(path.c_str(), "re"));
  if (!file_) refuse("cannot read {}: {}", name_, std::strerror(errno));
}

bool LineReader::is_regular_file() const {
  struct stat status {};
  return fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode);
}

std::optional<Line> LineReader::next() {
  for (std::size_t skipped = 0;;) {
    const auto rest = std::string_view(buffer_).substr(consumed_);
    const auto text = rest.substr(0, std::min(rest.find('\n'), max_length_ + 1));
    const bool is_cut = text.size() > max_length_;
    if (contains(text, '\0'))
      refuse("{}:{}: a zero byte, so this is not text in UTF-8, or in UTF-16 with its mark; {}",
             name_, lines_ + 1, "unpack an archive, and save a workbook as CSV");
    if (is_cut || text.size() < rest.size() || (has_ended_ && !text.empty())) {
      consumed_ += std::min(text.size() + (is_cut ? 0 : 1), rest.size());
      if (!std::exchange(is_in_cut_line_, is_cut)) return Line{std::string(text), ++lines_, is_cut};
      if ((skipped += text.size()) > 64 << 20) refuse("{}: no line end within 64 MiB", place());
    } else if (!read_more()) {
      return std::nullopt;
    }
  }
}

std::string LineReader::rest(std::size_t most) {
  while (buffer_.size() - consumed_ <= most) {
    if (!read_more()) return buffer_.substr(std::exchange(consumed_, buffer_.size()));
  }
  refuse("{} is over {} bytes long", name_, most);
}

bool LineReader::read_more() {
  constexpr int kMillisecondsBetweenLooks = 100;
  // A signal may go to another thread, so a blocking read would not notice it.
  for (pollfd input{fileno(file_.get()), POLLIN, 0};;) {
    if (has_ended_ || (interrupt_ != nullptr && *interrupt_)) return false;
    if (poll(&input, 1, kMillisecondsBetweenLooks) > 0) break;
  }
  std::array<char, 16384> bytes;
  const ssize_t got = read(fileno(file_.get()), bytes.data(), bytes.size());
  if (got < 0 && (errno == EINTR || errno == EAGAIN)) return true;
  if (got < 0) refuse("cannot read {}: {}", name_, std::strerror(errno));
  has_ended_ = got == 0;
  buffer_.erase(0, std::exchange(consumed_, 0));
  for (const char c : decode({bytes.data(), static_cast<std::size_t>(got)})) {
    if (!std::exchange(is_after_return_, c == '\r') || c != '\n') buffer_ += c == '\r' ? '\n' : c;
  }
  return true;
}

/// A byte-order mark tells the encoding. What a read has cut off waits for the next.
std::string LineReader::decode(std::string_view bytes) {
  undecoded_ += bytes;
  if (!has_begun_) {
    const auto may_begin = [&](std::string_view mark) { return mark.starts_with(undecoded_); };
    const Words marks{"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    if (!has_ended_ && std::ranges::any_of(marks, may_begin)) return "";
    has_begun_ = true;
    if (undecoded_.starts_with(marks[0]))
      undecoded_.erase(0, marks[0].size());
    else if (undecoded_.starts_with(marks[1]) || undecoded_.starts_with(marks[2]))
      from_utf16_ = open_utf16();
  }
  if (!from_utf16_) return std::exchange(undecoded_, {});

  std::string text(2 * undecoded_.size(), 0);
  char* in = undecoded_.data();
  char* out = text.data();
  std::size_t in_left = undecoded_.size();
  std::size_t out_left = text.size();
  const bool has_failed =
      iconv(from_utf16_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
  if (has_failed && (errno != EINVAL || has_ended_))
    refuse("{}: after line {}, the text is not valid UTF-16", name_, lines_);
  undecoded_.erase(0, undecoded_.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace inarow
