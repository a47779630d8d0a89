#pragma once

#include <atomic>
#include <memory>

#include "formats/input/line.hpp"
#include "formats/text.hpp"

namespace inarow {

/// Reads lines of text from a file or a pipe in constant memory, each as soon as it has arrived.
/// A line ends with LF, CRLF or CR. All functions throw InputError.
class LineReader {
 public:
  static constexpr std::size_t kMaxLength = 4096;

  /// `-` is standard input. Reading ends early once `interrupt` is set.
  explicit LineReader(const std::string& path, const std::atomic<bool>* interrupt = nullptr,
                      std::size_t max_length = kMaxLength);

  /// Nothing at the end.
  std::optional<Line> next();
  std::optional<std::string> next_text() {
    auto line = next();
    return line ? std::optional(std::move(line->text)) : std::nullopt;
  }

  /// False for a pipe or a terminal.
  bool is_regular_file() const;

  /// All that is left, which must not be over `most` bytes.
  std::string rest(std::size_t most);

  const std::string& name() const { return name_; }
  std::size_t lines() const { return lines_; }
  std::string place() const { return name_ + ':' + std::to_string(lines_); }

 private:
  bool read_more();
  std::string decode(std::string_view bytes);

  std::string name_, undecoded_, buffer_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  const std::atomic<bool>* interrupt_;
  std::size_t max_length_, consumed_ = 0, lines_ = 0;
  std::shared_ptr<void> from_utf16_;  ///< iconv's converter. Null for UTF-8.
  bool has_begun_ = false, is_in_cut_line_ = false, is_after_return_ = false, has_ended_ = false;
};

}  // namespace inarow
