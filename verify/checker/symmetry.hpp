#pragma once

// docs/proofs.md, "Symmetries".

#include <unordered_set>

#include "rules.hpp"

namespace proof {

/// Whether moving each cell's stone to `image[cell]` keeps the lines, and what is under what.
/// Requires: each of `image` is a cell.
bool is_symmetry(const Rules& rules, const Cells& image);

/// A set of boards, in which a board stands for all that have its key.
class BoardSet {
 public:
  explicit BoardSet(const std::vector<Cells>& symmetries = {});

  void insert(const Board& board) { keys_.insert(key_of(board)); }
  bool contains(const Board& board) const { return keys_.contains(key_of(board)); }

  /// The least of the board and its images, packed four cells to a byte.
  std::string key_of(const Board& board) const;

 private:
  std::vector<Cells> sources_;  // for each symmetry, where each cell's stone comes from
  std::unordered_set<std::string> keys_;
};

}  // namespace proof
