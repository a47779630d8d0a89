#pragma once

#include <string>
#include <vector>

namespace inarow {

/// A file that a command was given.
struct NamedFile {
  std::string option;  ///< Such as `--input`.
  std::string path;
};

/// Whether both lead to one regular file, by any links, or would once it is made.
bool is_same_file(const std::string& one, const std::string& other);

/// Throws InputError if a file that is `written` is also `read`, or is written twice. Among those
/// that are read, `-` is standard input.
void need_distinct_files(const std::vector<NamedFile>& read, const std::vector<NamedFile>& written);

/// Throws InputError if the file is a store, or any other database of SQLite's.
void need_no_store_at(const std::string& path);

}  // namespace inarow
