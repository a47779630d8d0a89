#include "api/book.hpp"

#include "engine/store/store.hpp"

namespace inarow::api {

std::shared_ptr<FactSource> open_book(const std::string& path) {
  return std::make_shared<Store>(path, Rules::connect4(), Store::ReadOnly());
}

}  // namespace inarow::api
