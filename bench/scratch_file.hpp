#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <string>

namespace inarow::bench {

/// A path in the temporary folder, whose file is removed at the end.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view name)
      : path(std::filesystem::temp_directory_path() / fmt::format("inarow-{}-{}", getpid(), name)) {
  }
  ScratchFile(ScratchFile&&) = delete;
  ~ScratchFile() { unlink(path.c_str()); }

  const std::string path;
};

}  // namespace inarow::bench
