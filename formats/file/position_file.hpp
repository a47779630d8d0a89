#pragma once

#include "formats/file/line_reader.hpp"
#include "formats/input/format.hpp"

namespace inarow {

/// The name of a format, and nothing for `auto`. Throws InputError.
std::string_view parse_input_format(std::string_view name);

/// With commas between them.
std::string names_of_formats();

/// A file of positions in any of the formats, read as it arrives.
class PositionFile {
 public:
  /// Reads enough to know the format and the game. Throws InputError if the file cannot be read, is
  /// ambiguous, holds no position, or names another game than `choice` does.
  PositionFile(const std::string& path, const NotationChoice& choice,
               const std::atomic<bool>* interrupt = nullptr);
  PositionFile(PositionFile&&) = delete;

  const Notation& notation() const { return source_.notation; }
  std::string_view format() const { return format_; }

  /// Such as `in.csv: read as csv, for connect4`.
  std::string description() const;

  /// Throws InputError where no later line could be trusted.
  std::optional<PositionRecord> next();

 private:
  LineReader lines_;
  Source source_;
  std::string_view format_;
  Reader reader_;
  bool has_ended_ = false;
};

}  // namespace inarow
