#pragma once

#include <stdexcept>
#include <string>

namespace proof {

/// The text is something else, or of a version that this checker does not know.
class NotAProof : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The text does not prove what it claims.
class Flaw : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Flaw(otherwise);
}

}  // namespace proof
