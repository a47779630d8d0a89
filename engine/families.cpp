#include "engine/families.hpp"

namespace inarow {

Family tictactoe_family();
Family placement_family();
Family layers_family();
Family gravity_family();
Family grid_family();

std::span<const Family> families() {
#ifdef INAROW_ONLY_FAMILY
  static const std::array all{INAROW_ONLY_FAMILY()};
#else
  static const std::array all{
      tictactoe_family(), placement_family(), layers_family(), gravity_family(), grid_family(),
  };
#endif
  return all;
}

}  // namespace inarow
