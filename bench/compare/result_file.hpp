#pragma once

#include <map>
#include <string>
#include <vector>

namespace inarow::bench {

inline constexpr const char* kFormatKey = "inarow_results_version";
inline constexpr const char* kFormatVersion = "1";

/// One benchmark, with a value for each process that ran it.
struct Samples {
  std::vector<double> seconds;
  std::vector<double> nodes;  ///< Empty if it counts none.
  bool uses_threads = false;
};

/// What inarow-bench writes in Google Benchmark's JSON.
struct Results {
  std::map<std::string, std::string> context;
  std::map<std::string, Samples> samples;

  /// Adds what one process wrote: the median of each benchmark's repetitions. Throws InputError,
  /// naming `source`, if the text is cut short, foreign, newer, or holds a failed benchmark.
  void add(const std::string& text, const std::string& source);

  /// A file, or a folder of files that end with .json.
  static Results from_path(const std::string& path);
};

/// A benchmark's name without the parts that Google Benchmark adds.
std::string plain_name(const std::string& name);

}  // namespace inarow::bench
