#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <vector>

namespace inarow::bench {

/// One table at the end, in the order of registration, where interleaved repetitions would come out
/// shuffled.
class OrderedTable final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  std::map<std::int64_t, std::vector<Run>> runs_;
};

}  // namespace inarow::bench
