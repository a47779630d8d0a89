#include "app/installed.hpp"

#include "api/book.hpp"
#include "app/console.hpp"

namespace inarow::app {

std::filesystem::path installed_file(const char* name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

void consult_book(Engine& solver) {
  if (!api::has_book(solver.rules())) return;
  const std::string path = installed_file(api::kBookName);
  if (std::filesystem::exists(path)) return api::use_book(solver, path);
  complain("the opening book " + path + " is missing, so the first moves are estimates");
}

}  // namespace inarow::app
