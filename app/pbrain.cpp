// `inarow gomocup` as a program of its own, since Piskvork starts only those whose name begins with
// `pbrain-`, and gives them no arguments.

#include <string>
#include <vector>

#include "app/program.hpp"

int main(int argc, char** argv) {
  std::string command = "gomocup";
  std::vector<char*> words(argv, argv + argc + 1);
  words.insert(words.begin() + 1, command.data());
  return inarow::app::run_program(argc + 1, words.data());
}
