#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/games/placement/attack.hpp"
#include "core/geometry.hpp"

namespace inarow {

using Symmetry = Technique<"symmetry">;

/// The symmetries of a board, as they move sets of cells. The first is the identity.
template <BitWord Word>
class Symmetries {
 public:
  static constexpr int kMost = 192;

  explicit Symmetries(const Rules& rules) {
    const std::vector<Cells> maps = all_symmetries_of(rules);
    size_ = static_cast<int>(maps.size());
    forth_.resize(rules.cells() * maps.size());
    back_.resize(forth_.size());
    for (int cell = 0; cell < rules.cells(); ++cell) {
      board_ |= bit<Word>(cell);
      for (int index = 0; index < size_; ++index) {
        forth_[cell * size_ + index] = bit<Word>(maps[index][cell]);
        back_[maps[index][cell] * size_ + index] = bit<Word>(cell);
      }
    }
  }

  /// The cells whose image under symmetry `index` is `cells`.
  Word undo(int index, Word cells) const {
    if (index == 0) return cells;
    Word found = 0;
    for (; cells != 0; cells = without_first(cells))
      found |= back_[first_index(cells) * size_ + index];
    return found;
  }

  /// Of moves that a symmetry of the position takes to each other, only the first.
  Word distinct(Word moves, const AttackPosition<Word>& attack) const {
    Word twins = 0;
    for (int index = 1; index < size_; ++index) {
      const auto keeps = [&](Word usable) {
        return undo(index, board_ & ~usable) == (board_ & ~usable);
      };
      if (!keeps(attack.attacker) || !keeps(attack.defender)) continue;
      for (Word rest = moves; rest != 0; rest = without_first(rest))
        twins |= (undo(index, first_of(rest)) & moves) != 0 &&
                         undo(index, first_of(rest)) < first_of(rest)
                     ? first_of(rest)
                     : 0;
    }
    return moves & ~twins;
  }

  /// The symmetry that does `first` and then `second`.
  int combined(int first, int second) const {
    const auto does_both = [&](int index) {
      for (Word rest = board_; rest != 0; rest = without_first(rest)) {
        if (undo(index, first_of(rest)) != undo(first, undo(second, first_of(rest)))) return false;
      }
      return true;
    };
    int index = 0;
    while (!does_both(index)) ++index;
    return index;
  }

  /// The least images of an attack's children. A symmetry maps lines to lines, so an image has the
  /// same answer.
  ///
  /// Images are compared first by the cells of the side that has just moved. No move changes those,
  /// so only the few symmetries that make them least need be tried for each child.
  class Images {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to size_
   public:
    Images(const Symmetries& symmetries, const AttackPosition<Word>& attack)
        : symmetries_(symmetries) {
      const Word mover = attack.attacker_moves ? attack.attacker : attack.defender;
      const Word other = attack.attacker_moves ? attack.defender : attack.attacker;
      const int all = symmetries.size_;
      others_.fill(symmetries.board_);
      for (Word rest = symmetries.board_ & ~mover; rest != 0; rest = without_first(rest)) {
        const Word* moved = symmetries.images_of(rest);
        for (int index = 0; index < all; ++index) others_[index] ^= moved[index];
      }
      mover_ = *std::min_element(others_.begin(), others_.begin() + all);
      for (int index = 0; index < all; ++index) {
        if (others_[index] != mover_) continue;
        Word image = symmetries.board_;
        for (Word rest = symmetries.board_ & ~other; rest != 0; rest = without_first(rest))
          image ^= symmetries.images_of(rest)[index];
        others_[size_] = image;
        chosen_[size_++] = static_cast<std::uint8_t>(index);
      }
    }

    /// The mover's cells, in the image of every child.
    Word mover() const { return mover_; }

    /// Whether two children could have one image.
    bool may_coincide() const { return size_ > 1; }

    /// The other side's cells in the image after `move`, and the symmetry that gives it.
    std::pair<Word, int> least_after(Word move) const {
      const Word* moved = symmetries_.images_of(move);
      std::pair<Word, int> least{others_[0] & ~moved[chosen_[0]], chosen_[0]};
      for (int at = 1; at < size_; ++at) {
        const Word image = others_[at] & ~moved[chosen_[at]];
        if (image < least.first) least = {image, chosen_[at]};
      }
      return least;
    }

   private:
    const Symmetries& symmetries_;
    Word mover_;
    int size_ = 0;
    std::array<Word, kMost> others_;
    std::array<std::uint8_t, kMost> chosen_;
  };

 private:
  /// Of the first of these cells, by symmetry.
  const Word* images_of(Word cells) const { return &forth_[first_index(cells) * size_]; }

  int size_;
  Word board_ = 0;
  std::vector<Word> forth_;  // by cell, then by symmetry
  std::vector<Word> back_;
};

}  // namespace inarow
