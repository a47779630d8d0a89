// `inarow serve` hands over to inarow-serve: the same program, with server/listen.cpp in place of
// this file.

#include <unistd.h>

#include <system_error>

#include "app/commands.hpp"
#include "app/installed.hpp"

namespace inarow::app {

Status serve(const Arguments& arguments) {
  const std::string program = installed_file("inarow-serve");
  execv(program.c_str(), arguments.words);
  throw std::system_error(errno, std::generic_category(), "cannot run " + program);
}

}  // namespace inarow::app
