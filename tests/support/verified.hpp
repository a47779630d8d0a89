#pragma once

// The programs of verify/lean. The tests need no Lean, so they run these only if INAROW_VERIFIED
// names their folder, as scripts/test-verified does.

#include <string>
#include <string_view>

namespace inarow::test {

inline constexpr const char* kNeedsLean = "scripts/test-verified runs this, with Lean";

bool has_verified_programs();

struct VerifiedRun {
  int status;
  std::string output;
};

/// Runs one of the programs on a file that has this text.
VerifiedRun run_verified(std::string_view program, std::string_view text);

/// If the verified checker is there, expects this exit status, and these words in its output.
void expect_verified_verdict(std::string_view proof, int status, std::string_view words);

}  // namespace inarow::test
