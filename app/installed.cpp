#include "app/installed.hpp"

#include "app/console.hpp"
#include "engine/store/store.hpp"

namespace inarow::app {

std::filesystem::path installed_file(const char* name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

void consult_book(Engine& engine) {
  if (engine.rules() != Rules::connect4()) return;
  static const auto book = [&]() -> std::shared_ptr<Store> {
    const std::string path = installed_file("connect4.store");
    if (std::filesystem::exists(path))
      return std::make_shared<Store>(path, engine.rules(), Store::ReadOnly());
    complain("the opening book " + path + " is missing, so the first moves are estimates");
    return nullptr;
  }();
  if (book) engine.use_store(book);
}

}  // namespace inarow::app
