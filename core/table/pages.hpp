#pragma once

#include <cstddef>

namespace inarow {

/// Zeroed memory straight from the system, on huge pages where it is large and they are offered.
/// A page costs nothing until it is touched.
class Pages {
 public:
  /// Throws LimitError if the system refuses.
  explicit Pages(std::size_t bytes);
  Pages(Pages&&) = delete;
  ~Pages();

  void* data() const { return data_; }
  void zero();

 private:
  std::size_t bytes_;
  std::size_t mapped_bytes_;
  void* mapping_;
  void* data_;
};

}  // namespace inarow
