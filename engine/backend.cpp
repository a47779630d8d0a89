#include "engine/backend.hpp"

#include <cmath>
#include <string>

#include "inarow/errors.hpp"
#include "parallel/machine.hpp"

namespace inarow {

std::size_t Setup::table_bytes(std::size_t bytes_per_entry) const {
  const double colourings = rules.gravity
                                ? std::pow(std::exp2(rules.height + 1), rules.width * rules.depth)
                                : std::pow(3.0, rules.cells());
  // Most colourings have impossible counts, or are an image of another.
  const double enough = std::max(4096.0, colourings / 8 * static_cast<double>(bytes_per_entry));
  const std::size_t bytes =
      enough < static_cast<double>(memory) ? static_cast<std::size_t>(enough) : memory;

  // The system may promise more than it has, and kill the process when the promise falls due.
  if (const std::size_t machine = available_memory(); bytes > machine) {
    throw LimitError("cannot get " + std::to_string(bytes >> 20) +
                     " MiB of memory for the tables: this process can have only " +
                     std::to_string(machine >> 20) + " MiB");
  }
  return bytes;
}

}  // namespace inarow
