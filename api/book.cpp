#include "api/book.hpp"

#include "engine/store/store.hpp"

namespace inarow::api {

bool has_book(const Rules& rules) { return rules == Rules::connect4(); }

void use_book(Engine& solver, const std::string& path) {
  solver.use_store(std::make_shared<Store>(path, solver.rules(), Store::ReadOnly()));
}

}  // namespace inarow::api
