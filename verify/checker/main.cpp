// The checker as a program of its own:
//
//   c++ -std=c++20 -O2 verify/checker/*.cpp -o check && ./check connect4.proof
//
// It exits with 0 if the proof holds, 1 if it has a flaw, 2 if the file is no proof, and 3 if the
// memory runs out.

#include <fstream>
#include <iostream>

#include "checker.hpp"

namespace {

/// Without its LF or CRLF. A line that is too long is cut just past the limit. Nothing at the end.
std::optional<std::string> next_line(std::streambuf& input) {
  constexpr int kEnd = std::char_traits<char>::eof();
  if (input.sgetc() == kEnd) return std::nullopt;
  std::string line;
  for (int c = input.sbumpc(); c != kEnd && c != '\n'; c = input.sbumpc()) {
    line += static_cast<char>(c);
    if (line.size() > proof::kMaxLineBytes + 1) return line;
  }
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

int check_file(std::streambuf& input, const std::string& name) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  proof::Checker checker;
  std::uint64_t number = 0;
  try {
    while (auto line = next_line(input)) {
      if (++number == 1 && line->starts_with(kByteOrderMark)) line->erase(0, kByteOrderMark.size());
      checker.read(*line);
    }
    checker.finish();
    std::cout << "The proof holds: " << proof::statement_of(*checker.claim()) << ".\n";
    return 0;
  } catch (const proof::Flaw& flaw) {
    std::cout << "The proof does not hold: " << name << ':' << number << ": " << flaw.what()
              << ".\n";
    return 1;
  } catch (const std::ios::failure&) {
    std::cerr << "Cannot read " << name << ".\n";
    return 2;
  } catch (const std::bad_alloc&) {
    std::cerr << name << ':' << number << ": out of memory\n";
    return 3;
  } catch (const std::exception& error) {
    std::cerr << name << ':' << number << ": " << error.what() << '\n';
    return 2;
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Name one proof; - is standard input.\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  const std::string path = argv[1];
  if (path == "-") return check_file(*std::cin.rdbuf(), "standard input");
  const std::ifstream file(path, std::ios::binary);
  if (file) return check_file(*file.rdbuf(), path);
  std::cerr << "Cannot read " << path << ".\n";
  return 2;
}
