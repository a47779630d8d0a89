// The distribution's cpp-httplib brings OpenSSL and four more libraries with it, and loading them
// takes longer than solving tic-tac-toe. So the code that uses it is a module, which is built into
// the program as data and loaded only here.

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

#include "app/commands.hpp"
#include "formats/output_file.hpp"

asm(".pushsection .rodata\n"
    "inarow_module_begin: .incbin \"" INAROW_SERVER_MODULE
    "\"\n"
    "inarow_module_end:\n"
    ".popsection");
extern "C" const char inarow_module_begin[];
extern "C" const char inarow_module_end[];

namespace inarow::app {

Status serve(const Arguments& arguments) {
  const int descriptor = memfd_create("inarow-server", MFD_CLOEXEC);
  if (descriptor < 0)
    throw std::system_error(errno, std::generic_category(), "cannot load the server");
  const std::string path = fmt::format("/dev/fd/{}", descriptor);
  OutputFile(path).commit({inarow_module_begin, inarow_module_end});
  void* const module = dlopen(path.c_str(), RTLD_NOW);
  void* const entry = module != nullptr ? dlsym(module, "inarow_listen") : nullptr;
  if (entry == nullptr) throw LimitError(fmt::format("cannot load the server: {}", dlerror()));
  return reinterpret_cast<Command>(entry)(arguments);
}

}  // namespace inarow::app
