#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>

namespace inarow {

/// Reads lines of text from a file or a pipe in constant memory, each as soon as it has arrived.
/// A line ends with LF, CRLF or CR, and a byte-order mark at the start is skipped.
class LineReader {
 public:
  static constexpr std::size_t kMaxLength = 4096;

  struct Line {
    std::string text;
    bool is_cut = false;  ///< It was longer than kMaxLength.
  };

  /// `-` is standard input. Reading ends early once `interrupt` is set. Throws InputError.
  explicit LineReader(const std::string& path, const std::atomic<bool>* interrupt = nullptr);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// Throws InputError if the file cannot be read or is not plain text.
  std::optional<Line> next();

  /// All that is left, as it is. Throws InputError if that is over `most` bytes.
  std::string rest(std::size_t most);

  const std::string& name() const { return name_; }

  /// The file and the number of the last line read, such as `games.txt:3`.
  std::string place() const;

 private:
  bool refill();

  std::string name_;
  int descriptor_;
  const std::atomic<bool>* interrupt_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  std::size_t line_number_ = 0;
  bool after_carriage_return_ = false;
  bool ended_ = false;
};

}  // namespace inarow
