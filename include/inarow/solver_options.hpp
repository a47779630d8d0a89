#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace inarow {

/// The rungs of the ladder, and proof-number search beside it. All give the same scores and the
/// same best moves.
enum class Algorithm { minimax, alphabeta, table, parallel, best, dfpn };

inline constexpr std::size_t kLadderRungs = 5;

inline constexpr std::array<std::string_view, 6> kAlgorithmNames{"minimax",  "alphabeta", "table",
                                                                 "parallel", "best",      "dfpn"};

constexpr std::string_view name_of(Algorithm algorithm) {
  return kAlgorithmNames.at(static_cast<std::size_t>(algorithm));
}

struct SolverOptions {
  static constexpr int kMaxThreads = 1024;
  static constexpr std::size_t kMinMemory = 1024;

  Algorithm algorithm = Algorithm::best;
  int threads = 0;         ///< 0: the cores that this process may use.
  std::size_t memory = 0;  ///< The most bytes that all tables take. 0: 256 MiB, or what fits.
};

}  // namespace inarow
