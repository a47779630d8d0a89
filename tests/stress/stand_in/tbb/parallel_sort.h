#pragma once

#include <algorithm>

namespace tbb {

void parallel_sort(auto first, auto last, const auto& is_before) {
  std::sort(first, last, is_before);
}

}  // namespace tbb
