#pragma once

#include <cstddef>
#include <string>

namespace inarow {

struct Line {
  std::string text;  ///< In UTF-8.
  std::size_t number = 0;
  bool is_cut = false;  ///< It was too long, and the rest of it is skipped.
};

}  // namespace inarow
