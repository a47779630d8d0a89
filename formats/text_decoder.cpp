#include "formats/text_decoder.hpp"

#include <utility>

namespace inarow {

void TextDecoder::decode(std::string_view bytes, std::string& text) {
  pending_ += bytes;
  if (encoding_ == Encoding::unknown) choose_encoding();
  if (encoding_ == Encoding::unknown) return;
  std::size_t at = 0;
  if (encoding_ == Encoding::utf8) {
    for (; at < pending_.size(); ++at) put(pending_[at], text);
  }
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(pending_[index]); };
  for (; at + 1 < pending_.size(); at += 2)
    put_unit(byte(at + high) << 8 | byte(at + 1 - high), text);
  pending_.erase(0, at);
}

void TextDecoder::finish(std::string& text) {
  if (encoding_ == Encoding::unknown) {
    text += pending_;
  } else if (!pending_.empty()) {
    text += "\uFFFD";
  }
  pending_.clear();
}

void TextDecoder::choose_encoding() {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  const bool could_be_mark = pending_.size() < kUtf8Mark.size() && kUtf8Mark.starts_with(pending_);
  // Someone who has sent only a line end may be waiting for the answer.
  if (could_be_mark || (pending_.size() == 1 && pending_ != "\n")) return;
  for (const auto& [mark, encoding] : {std::pair{kUtf8Mark, Encoding::utf8},
                                       {"\xFF\xFE", Encoding::utf16_little},
                                       {"\xFE\xFF", Encoding::utf16_big}}) {
    if (!pending_.starts_with(mark)) continue;
    pending_.erase(0, mark.size());
    encoding_ = encoding;
    return;
  }
  encoding_ = Encoding::utf8;
  // A line of UTF-16 takes four bytes at least.
  if (pending_.size() >= 4 && (pending_[0] == 0) != (pending_[1] == 0) &&
      (pending_[2] == 0) == (pending_[0] == 0) && (pending_[3] == 0) == (pending_[1] == 0)) {
    encoding_ = pending_[0] == 0 ? Encoding::utf16_big : Encoding::utf16_little;
  }
}

void TextDecoder::put(char c, std::string& text) {
  if (std::exchange(after_carriage_return_, c == '\r') && c == '\n') return;
  text += c == '\r' ? '\n' : c;
}

/// No position has a character that takes two units, so the halves of one are not joined.
void TextDecoder::put_unit(unsigned unit, std::string& text) {
  if (unit >= 0xD800 && unit < 0xE000) unit = 0xFFFD;
  if (unit < 0x80) return put(static_cast<char>(unit), text);
  if (unit < 0x800) {
    put(static_cast<char>(0xC0 | unit >> 6), text);
  } else {
    put(static_cast<char>(0xE0 | unit >> 12), text);
    put(static_cast<char>(0x80 | (unit >> 6 & 0x3F)), text);
  }
  put(static_cast<char>(0x80 | (unit & 0x3F)), text);
}

}  // namespace inarow
