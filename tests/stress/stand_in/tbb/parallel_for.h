#pragma once

#include "task_group.h"

namespace tbb {

template <class Index>
void parallel_for(Index first, Index last, const auto& body) {
  task_group group;
  for (Index index = first; index < last; ++index) group.run([&body, index] { body(index); });
  group.wait();
}

}  // namespace tbb
