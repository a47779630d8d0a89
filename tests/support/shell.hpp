#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace inarow::test {

/// Runs commands as a user would, in a folder of its own with the built programs on the path.
/// `sh .record FILE` is a `tee` that writes the file first, so stopping an engine loses no line.
class ShellTest : public testing::Test {
 protected:
  struct Result {
    int status;
    std::string out;
    std::string err;

    std::vector<std::string> lines() const;
  };

  void SetUp() override;
  void TearDown() override;

  Result run(const std::string& command) const;
  void write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace inarow::test
