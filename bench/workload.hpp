#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/file/position_file.hpp"

namespace inarow::bench {

struct Problem {
  std::string word;
  Board board;
  /// Without one, the first answer that is measured becomes the label of all later ones.
  std::optional<Label> label;
};

/// Positions of one game, solved one after another with the table kept.
struct Workload {
  Notation notation;
  std::vector<Problem> problems;
  bool weak = false;
  bool has_unsolved = false;  ///< It is from a suite with positions that may take for ever.

  /// One of the files in suites/, or its first positions.
  static Workload suite(std::string_view name, std::size_t first = 0);

  static Workload single(std::string_view game, std::string_view position, int score);

  /// Throws InputError for a bad line, or if there is no position.
  static Workload from_file(const std::string& path, const NotationChoice& choice,
                            std::size_t first);
};

}  // namespace inarow::bench
