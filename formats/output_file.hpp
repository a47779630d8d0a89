#pragma once

#include <string>
#include <string_view>

#include "formats/interruptible_writer.hpp"

namespace inarow {

/// A file that is written under a temporary name, so that a failure leaves an older one whole.
/// A device or a pipe is written directly.
class OutputFile {
 public:
  /// Throws InputError if the file cannot be made or is a store, so that no work is done in vain.
  explicit OutputFile(const std::string& path, const std::atomic<bool>* interrupt = nullptr);
  OutputFile(OutputFile&&) = delete;
  ~OutputFile();

  /// Both throw LimitError. `commit` appends the rest, and gives the file its name.
  void append(std::string_view contents);
  void commit(std::string_view rest = "");

  /// Where the contents are until `commit`, for a library that opens files itself.
  const std::string& working_path() const { return temporary_.empty() ? path_ : temporary_; }

 private:
  std::string path_;
  std::string temporary_;
  int descriptor_;
  InterruptibleWriter writer_;
};

}  // namespace inarow
