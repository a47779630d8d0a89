#include "tests/support/verified.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace inarow::test {

bool has_verified_programs() {
  return std::getenv("INAROW_VERIFIED") != nullptr;  // NOLINT(concurrency-mt-unsafe)
}

VerifiedRun run_verified(std::string_view program, std::string_view text) {
  const std::string file = fmt::format("{}inarow-verified-{}", testing::TempDir(), getpid());
  std::ofstream(file, std::ios::binary) << text;
  const std::string command = fmt::format(R"(exec "$INAROW_VERIFIED"/{} '{}' 2>&1)", program, file);
  std::FILE* const pipe = popen(command.c_str(), "r");
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  const int status = pclose(pipe);
  std::filesystem::remove(file);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, output};
}

void expect_verified_verdict(std::string_view proof, int status, std::string_view words) {
  if (!has_verified_programs()) return;
  const VerifiedRun run = run_verified("verified-check", proof);
  EXPECT_EQ(run.status, status) << run.output << proof.substr(0, 4000);
  EXPECT_THAT(run.output, testing::HasSubstr(words));
}

}  // namespace inarow::test
