#pragma once

#include <stdexcept>
#include <string>

namespace inarow {

/// Two results that cannot both be true: a fault of the program, the machine or a store's maker.
class Contradiction : public std::logic_error {
 public:
  explicit Contradiction(const std::string& where)
      : logic_error("the solver contradicts itself " + where) {}
};

}  // namespace inarow
