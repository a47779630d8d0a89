#include "parallel/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>
#include <limits>
#include <vector>

namespace inarow {
namespace {

/// The numbers with which a file begins, if it exists and sets a limit.
std::vector<std::int64_t> numbers_in(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::int64_t> numbers;
  for (std::int64_t value = 0; file >> value && value > 0;) numbers.push_back(value);
  return numbers;
}

/// The folders of this process's control group and of all above it, whose limits bind it too.
std::vector<std::string> control_groups(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream file(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;  // none in version 2, which has one tree for all
  std::string path;
  while (std::getline(file, number, ':') && std::getline(file, controllers, ':') &&
         std::getline(file, path)) {
    const bool is_named = (',' + controllers + ',').find(',' + controller + ',') != path.npos;
    if (!controllers.empty() && !is_named) continue;
    const std::string tree = root + "/sys/fs/cgroup/" + (is_named ? controller : "");
    for (path += '/'; path.rfind('/') != path.npos;) {
      folders.push_back(tree + path.erase(path.rfind('/')));
    }
  }
  return folders;
}

std::size_t address_space_used() {
  const auto pages = numbers_in("/proc/self/statm");
  return pages.empty() ? 0 : pages.front() * sysconf(_SC_PAGESIZE);
}

}  // namespace

int cores_of_control_groups(const std::string& root) {
  std::int64_t cores = std::numeric_limits<int>::max();
  for (const std::string& group : control_groups(root, "cpu")) {
    auto quota = numbers_in(group + "/cpu.max");  // and its period
    if (quota.empty() && !(quota = numbers_in(group + "/cpu.cfs_quota_us")).empty())
      std::ranges::copy(numbers_in(group + "/cpu.cfs_period_us"), std::back_inserter(quota));
    if (quota.size() == 2) cores = std::min(cores, (quota[0] + quota[1] - 1) / quota[1]);
  }
  return static_cast<int>(cores);
}

std::size_t memory_of_control_groups(const std::string& root) {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const std::string& group : control_groups(root, "memory")) {
    for (const char* name : {"/memory.max", "/memory.limit_in_bytes"}) {
      for (const std::int64_t limit : numbers_in(group + name)) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

int available_cores() {
  static const int quota = cores_of_control_groups("");
  cpu_set_t cores;
  const bool has_mask = sched_getaffinity(0, sizeof(cores), &cores) == 0;
  return std::clamp<int>(has_mask ? CPU_COUNT(&cores) : get_nprocs(), 1, quota);
}

std::size_t available_memory() {
  static const std::size_t bytes = memory_of_control_groups("");
  return std::min(bytes, address_space_limit().value_or(bytes));
}

std::size_t spare_memory() {
  // The shared libraries alone may take half of a small limit.
  const auto limit = address_space_limit();
  if (!limit) return available_memory() / 2;
  return std::min(available_memory(), *limit - std::min(*limit, address_space_used())) / 2;
}

std::size_t resident_memory() {
  const auto pages = numbers_in("/proc/self/statm");
  return pages.size() < 2 ? 0 : pages[1] * sysconf(_SC_PAGESIZE);
}

std::optional<std::size_t> address_space_limit() {
  rlimit all{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t bytes = std::min(all.rlim_cur, data.rlim_cur);
  return bytes == RLIM_INFINITY ? std::nullopt : std::optional(bytes);
}

bool has_room_for_a_thread() {
  const auto limit = address_space_limit();
  return !limit || address_space_used() < *limit / 4 * 3;
}

}  // namespace inarow
