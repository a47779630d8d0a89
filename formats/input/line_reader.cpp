#include "formats/input/line_reader.hpp"

#include <poll.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unistd.h>

#include <cstring>
#include <utility>

// Unicode's own encodings need none of ICU's 30 MB of tables, so this stands in for them.
extern "C" alignas(16) const char U_ICUDATA_ENTRY_POINT[64]{};

namespace inarow {
namespace {

std::string encoding_of(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;  // A failure is no match.
  constexpr int kAnyText = 10;       // ICU gives UTF-16 a tenth of a chance on any text at all.
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &status);
  int count = 0;
  for (auto* each = ucsdet_detectAll(detector.getAlias(), &count, &status); count-- > 0; ++each) {
    const char* const name = ucsdet_getName(*each, &status);
    if (contains(name, "UTF") && ucsdet_getConfidence(*each, &status) > kAnyText) return name;
  }
  return "UTF-8";
}

}  // namespace

LineReader::LineReader(const std::string& path, const std::atomic<bool>* interrupt,
                       std::size_t max_length)
    : name_(path == "-" ? "standard input" : path), interrupt_(interrupt), max_length_(max_length) {
  file_.reset(path == "-" ? fdopen(dup(STDIN_FILENO), "r") : std::fopen(path.c_str(), "re"));
  if (!file_) refuse("cannot read {}: {}", name_, std::strerror(errno));
}

std::optional<Line> LineReader::next(int milliseconds) {
  for (std::size_t skipped = 0;;) {
    const auto rest = std::string_view(buffer_).substr(consumed_);
    const auto text = rest.substr(0, std::min(rest.find('\n'), max_length_ + 1));
    const bool is_cut = text.size() > max_length_;
    if (contains(text, '\0'))
      refuse("{}:{}: a zero byte, so this is not text in UTF-8 or UTF-16; {}", name_, lines_ + 1,
             "unpack an archive, and save a workbook as CSV");
    if (is_cut || text.size() < rest.size() || (has_ended_ && !text.empty())) {
      consumed_ += std::min(text.size() + (is_cut ? 0 : 1), rest.size());
      if (!std::exchange(is_in_cut_line_, is_cut)) return Line{std::string(text), ++lines_, is_cut};
      if ((skipped += text.size()) > 64 << 20) refuse("{}: no line end within 64 MiB", place());
    } else if (!read_more(milliseconds)) {
      return std::nullopt;
    }
  }
}

std::string LineReader::rest(std::size_t most) {
  while (buffer_.size() - consumed_ <= most) {
    if (!read_more(kForever)) return buffer_.substr(std::exchange(consumed_, buffer_.size()));
  }
  refuse("{} is over {} bytes long", name_, most);
}

bool LineReader::read_more(int milliseconds) {
  // A signal may go to another thread, so a blocking read would not notice it.
  for (pollfd input{fileno(file_.get()), POLLIN, 0};;) {
    if (has_ended_ || (interrupt_ != nullptr && *interrupt_)) return false;
    if (poll(&input, 1, milliseconds == kForever ? 100 : milliseconds) > 0) break;
    if (milliseconds != kForever) return false;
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

/// ICU tells the encoding by the first line.
std::string LineReader::decode(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  if (!has_begun_) {
    bytes = first_bytes_ += bytes;
    if (!has_ended_ && bytes.size() < 256 && !has_any_of(bytes, "\r\n")) return "";
    if (const std::string name = encoding_of(bytes.substr(0, 256)); name != "UTF-8")
      converter_.reset(ucnv_open(name.c_str(), &status), ucnv_close);
  }
  std::string text(converter_ ? "" : bytes);
  if (converter_) {
    std::u16string units(bytes.size() + 4, 0);
    char16_t* end = units.data();
    const char* source = bytes.data();
    ucnv_toUnicode(converter_.get(), &end, end + units.size(), &source, source + bytes.size(),
                   nullptr, static_cast<UBool>(has_ended_), &status);
    icu::UnicodeString(0, units.data(), static_cast<int>(end - units.data())).toUTF8String(text);
  }
  if (U_FAILURE(status)) throw LimitError(name_ + ": " + u_errorName(status));
  return !std::exchange(has_begun_, true) && text.starts_with("\uFEFF") ? text.substr(3) : text;
}

}  // namespace inarow
