#include "app/installed.hpp"

#include "api/book.hpp"
#include "app/console.hpp"

namespace inarow::app {

std::filesystem::path installed_file(const char* name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

std::shared_ptr<FactSource> installed_book() {
  const std::string path = installed_file(api::kBookName);
  if (std::filesystem::exists(path)) return api::open_book(path);
  complain("the opening book " + path + " is missing, so the first moves are estimates");
  return nullptr;
}

void consult_book(Engine& solver) {
  if (!api::has_book(solver.rules())) return;
  if (auto book = installed_book()) solver.use_book(std::move(book));
}

}  // namespace inarow::app
