#include "parallel/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <optional>
#include <thread>

namespace inarow {
namespace {

/// A number in a control-group file. Nothing if there is no such file, or no limit in it.
std::optional<std::int64_t> read_limit(const char* path, int word = 0) {
  std::ifstream file(path);
  std::int64_t value = 0;
  for (int index = 0; index <= word; ++index) file >> value;
  if (!file || value <= 0) return std::nullopt;
  return value;
}

int cores_in_affinity_mask() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

int available_cores() {
  // oneTBB ignores quotas, and more threads than the quota only take turns.
  auto quota = read_limit("/sys/fs/cgroup/cpu.max");
  auto period = read_limit("/sys/fs/cgroup/cpu.max", 1);
  if (!quota) {
    quota = read_limit("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
    period = read_limit("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  }
  const int cores = cores_in_affinity_mask();
  if (!quota || !period) return cores;
  return static_cast<int>(std::min<std::int64_t>(cores, (*quota + *period - 1) / *period));
}

std::size_t available_memory() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    bytes = std::min(bytes, read_limit(path).value_or(bytes));
  }
  return static_cast<std::size_t>(bytes);
}

}  // namespace inarow
