#include "formats/distinct_files.hpp"

#include <filesystem>
#include <fstream>

#include "formats/refusal.hpp"

namespace inarow {
namespace {

namespace fs = std::filesystem;

/// Where a file that does not exist yet would be made. A link may point to it already.
fs::path place_to_be(const std::string& name) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path path = fs::absolute(name, error);
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links)
    path = path.parent_path() / fs::read_symlink(path, error);
  return fs::weakly_canonical(path, error);
}

}  // namespace

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code error;
  if (fs::exists(one, error))
    return fs::is_regular_file(one, error) && fs::equivalent(one, other, error);
  const fs::path place = place_to_be(one);
  return !place.empty() && place == place_to_be(other);
}

void need_distinct_files(const std::vector<NamedFile>& read,
                         const std::vector<NamedFile>& written) {
  std::vector<NamedFile> others = read;
  for (NamedFile& file : others) {
    if (file.path == "-") file.path = "/dev/stdin";
  }
  for (const NamedFile& file : written) {
    for (const NamedFile& other : others) {
      if (!is_same_file(file.path, other.path)) continue;
      refuse("{} would write over '{}', which is the file of {}; name another", file.option,
             other.path, other.option);
    }
    others.push_back(file);
  }
}

void need_no_store_at(const std::string& path) {
  constexpr std::string_view kMagic("SQLite format 3\0", 16);
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return;
  std::string head(kMagic.size(), ' ');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  if (head == kMagic)
    refuse("'{}' is a store or another database, and is not written over; name another", path);
}

}  // namespace inarow
