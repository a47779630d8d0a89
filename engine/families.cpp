#include "engine/families.hpp"

namespace inarow {

Family tictactoe_family(), placement_family(), layers_family(), gravity_family(), grid_family();

std::span<const Family> families() {
  static const std::array all{tictactoe_family(), placement_family(), layers_family(),
                              gravity_family(), grid_family()};
  return all;
}

}  // namespace inarow
