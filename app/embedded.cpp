#include "app/embedded.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

#include "engine/store/stored_backend.hpp"
#include "formats/output_file.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define INAROW_EMBED(name, path)                                                        \
  asm(".pushsection .rodata\n.balign 16\n" #name "_begin: .incbin \"" path "\"\n" #name \
      "_end:\n.popsection");                                                            \
  extern "C" const char name##_begin[];                                                 \
  extern "C" const char name##_end[]
// NOLINTEND(bugprone-macro-parentheses)

INAROW_EMBED(inarow_server, INAROW_SERVER_FILE);
INAROW_EMBED(inarow_book, INAROW_BOOK_FILE);
#ifdef INAROW_MPI_FILE
INAROW_EMBED(inarow_mpi, INAROW_MPI_FILE);
#endif

namespace inarow::app {
namespace {

std::string_view image_of(Module module) {
  if (module == Module::server) return {inarow_server_begin, inarow_server_end};
#ifdef INAROW_MPI_FILE
  return {inarow_mpi_begin, inarow_mpi_end};
#else
  throw InputError(
      "--cluster: this program was built without MPI; install openmpi-bin and libopenmpi-dev, and "
      "run CMake and build again");
#endif
}

}  // namespace

void* load_function(Module module, const char* name) {
  const std::string failure =
      module == Module::server ? "cannot load the server" : "cannot load MPI";
  const int descriptor = memfd_create("inarow-module", MFD_CLOEXEC);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), failure);
  const std::string path = fmt::format("/dev/fd/{}", descriptor);
  OutputFile(path).commit(image_of(module));
  // MPI's own plug-ins look for its functions among the global ones.
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) throw LimitError(fmt::format("{}: {}", failure, dlerror()));
  return function;
}

void consult_book(Solver& solver, const Rules& rules) {
  if (rules != Rules::connect4()) return;
  static const auto book = std::make_shared<Store>(
      "the opening book", std::span(inarow_book_begin, inarow_book_end), rules);
  attach_store(solver, book);
}

}  // namespace inarow::app
