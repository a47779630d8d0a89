#include "parallel/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>
#include <vector>

namespace inarow {
namespace {

/// A number in a file. Nothing if there is no such file, or no limit in it.
std::optional<std::int64_t> read_number(const std::string& path, int word = 0) {
  std::ifstream file(path);
  std::int64_t value = 0;
  for (int index = 0; index <= word; ++index) file >> value;
  if (!file || value <= 0) return std::nullopt;
  return value;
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
  return read_number("/proc/self/statm").value_or(0) * sysconf(_SC_PAGESIZE);
}

int cores_in_affinity_mask() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

int available_cores(const std::string& root) {
  // More threads than the quota only take turns.
  std::int64_t cores = cores_in_affinity_mask();
  const auto limit = [&](std::optional<std::int64_t> quota, std::optional<std::int64_t> period) {
    if (quota && period) cores = std::min(cores, (*quota + *period - 1) / *period);
  };
  for (const std::string& group : control_groups(root, "cpu")) {
    limit(read_number(group + "/cpu.max"), read_number(group + "/cpu.max", 1));
    limit(read_number(group + "/cpu.cfs_quota_us"), read_number(group + "/cpu.cfs_period_us"));
  }
  return static_cast<int>(cores);
}

std::size_t available_memory(const std::string& root) {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const std::string& group : control_groups(root, "memory")) {
    for (const char* name : {"/memory.max", "/memory.limit_in_bytes"}) {
      bytes = std::min(bytes, read_number(group + name).value_or(bytes));
    }
  }
  return std::min<std::size_t>(bytes, address_space_limit().value_or(bytes));
}

std::size_t default_memory() {
  std::size_t bytes = available_memory();
  // The shared libraries alone may take half of a small limit.
  if (const auto limit = address_space_limit()) {
    bytes = std::min(bytes, *limit - std::min(*limit, address_space_used()));
  }
  return std::min(std::size_t{256} << 20, bytes / 2);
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
