#pragma once

#include <stdexcept>

namespace inarow {

/// A game, position or option that makes no sense. The message names the cause and the place.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The work needs more of something, usually memory, than it may have.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace inarow
