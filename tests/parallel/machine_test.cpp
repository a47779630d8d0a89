#include "parallel/machine.hpp"

#include <tbb/global_control.h>

#include "engine/engine.hpp"
#include "tests/support/shell.hpp"

namespace inarow::test {
namespace {

class ControlGroups : public ShellTest {
 protected:
  std::string root_made_by(const std::string& commands) const {
    return run("mkdir -p proc/self sys/fs/cgroup; printf %s \"$PWD\"; cd sys/fs/cgroup\n" +
               commands)
        .out;
  }
};

TEST_F(ControlGroups, OfVersionTwoBindFromTheProcessUp) {
  const std::string root = root_made_by(R"(echo 0::/job/step >../../../proc/self/cgroup
    mkdir -p job/step other; echo 1000 >other/memory.max
    echo max >job/step/memory.max; echo 5000000 >job/memory.max
    echo '50000 100000' >job/step/cpu.max; echo 'max 100000' >job/cpu.max)");
  EXPECT_EQ(memory_of_control_groups(root), 5'000'000);
  EXPECT_EQ(cores_of_control_groups(root), 1);
}

TEST_F(ControlGroups, OfVersionOneHaveATreeEach) {
  const std::string root = root_made_by(
      R"(printf '4:memory:/a:b\n3:cpuset:/c\n2:cpu,cpuacct:/d\n' >../../../proc/self/cgroup
    mkdir -p memory/a:b cpu/d; echo 7000000 >memory/a:b/memory.limit_in_bytes
    echo 1000 >cpu/d/cpu.cfs_quota_us; echo 1000 >cpu/d/cpu.cfs_period_us)");
  EXPECT_EQ(memory_of_control_groups(root), 7'000'000);
  EXPECT_EQ(cores_of_control_groups(root), 1);
}

TEST(Guest, ASolverLeavesItsHostsThreadsAlone) {
  const tbb::global_control host(tbb::global_control::max_allowed_parallelism, 50);
  Solver solver(Rules::tictactoe(), {Algorithm::parallel, 2});
  EXPECT_EQ(solver.solve(Board(Rules::tictactoe())).bounds, Bounds::exactly({0}));
  EXPECT_EQ(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism), 50);
}

}  // namespace
}  // namespace inarow::test
