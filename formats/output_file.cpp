#include "formats/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "formats/distinct_files.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

std::string failure(const std::string& path) {
  return fmt::format("cannot write '{}': {}", path, std::generic_category().message(errno));
}

/// A link to a file stands for that file. Those under /dev stand for whatever is open.
std::string followed(const std::string& path) {
  std::error_code error;
  if (path.starts_with("/dev/") || !std::filesystem::is_symlink(path, error)) return path;
  const std::filesystem::path target = std::filesystem::canonical(path, error);
  return error ? path : target.string();
}

bool can_be_replaced(const std::string& path) {
  struct stat status {};
  return !path.empty() && (lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode));
}

int open_for_writing(const std::string& path, const std::string& temporary) {
  need_no_store_at(path);
  // Opened anew, a file behind standard output would be emptied, and have two places to write at.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (temporary.empty() && is_same_file(path, fmt::format("/dev/fd/{}", stream)))
      return fcntl(stream, F_DUPFD_CLOEXEC, 0);
  }
  const std::string& opened = temporary.empty() ? path : temporary;
  return open(opened.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

}  // namespace

OutputFile::OutputFile(const std::string& path, const std::atomic<bool>* interrupt)
    : path_(followed(path)),
      temporary_(can_be_replaced(path_) ? fmt::format("{}.{}.tmp", path_, getpid()) : ""),
      descriptor_(open_for_writing(path_, temporary_)),
      writer_(descriptor_, interrupt) {
  if (descriptor_ < 0) throw InputError(failure(path_));
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::append(std::string_view contents) {
  if (!writer_.write(contents)) throw LimitError(failure(path_));
}

void OutputFile::commit(std::string_view rest) {
  append(rest);
  if (!temporary_.empty()) need_no_store_at(path_);  // One may have been made since.
  if (!temporary_.empty() &&
      (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), path_.c_str()) != 0)) {
    throw LimitError(failure(path_));
  }
  temporary_.clear();
}

}  // namespace inarow
