#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace inarow::test {

std::vector<std::string> ShellTest::Result::lines() const {
  std::vector<std::string> all;
  std::istringstream text(out);
  for (std::string line; std::getline(text, line);) all.push_back(line);
  return all;
}

void ShellTest::SetUp() {
  std::string pattern = std::filesystem::temp_directory_path() / "inarow-test-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
  write(".record",
        R"sh(while IFS= read -r line; do echo "$line" >&3; echo "$line"; done 3>"$1")sh");
}

void ShellTest::TearDown() { std::filesystem::remove_all(folder_); }

ShellTest::Result ShellTest::run(const std::string& command) const {
  write(".command", "export PATH='" INAROW_PROGRAMS "':\"$PATH\"\n" + command + '\n');
  const std::string line = "cd '" + folder_.string() + "' && bash .command </dev/null >.out 2>.err";
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

void ShellTest::write(const std::string& name, const std::string& contents) const {
  std::ofstream(folder_ / name, std::ios::binary) << contents;
}

std::string ShellTest::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace inarow::test
