#pragma once

#include <utility>

#include "core/games/technique.hpp"
#include "core/vector/wide_lanes.hpp"

namespace inarow {

/// A mirror image has the same score, so either may stand for both.
using Mirror = Technique<"mirror">;

/// The stones of both sides, in the image of the board in which they are least.
template <class Bits>
HWY_INLINE std::pair<Bits, Bits> least_image(const auto& shape, Bits first, Bits second) {
  Bits image = first;
  Bits second_image = second;
  for (int each = 0; each < shape.other_images(); ++each) {
    image = shape.reflection(each)(image);
    second_image = shape.reflection(each)(second_image);
    const Bits is_kept = if_any(first ^ image, least(first, image) ^ image,
                                least(second, second_image) ^ second_image);
    first = if_any(is_kept, first, image);
    second = if_any(is_kept, second, second_image);
  }
  return {first, second};
}

}  // namespace inarow
