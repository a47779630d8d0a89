#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "core/bit_gather.hpp"
#include "core/games/gravity/needs.hpp"
#include "core/pattern.hpp"

namespace inarow {

/// What the bits of a pattern mean under gravity. A side meets a cell's bit if it has that cell,
/// and a line's if it has any cell of the line, so that the opponent cannot make it.
///
/// The lines come first, numbered direction by direction, and the last one or two words are a
/// bitboard. That leaves room for 114 lines on a board of 64 bits, and up to 177 on a larger one.
template <class Shape>
class Conditions {
  using Word = typename Shape::Word;
  using Lines = LineSet<Word, Shape::Layout::kDirections>;
  static constexpr int kLimbs = sizeof(Word) / 8;

 public:
  /// How many of a pattern's words are used.
  static constexpr int kWords = 2 + kLimbs;

  /// The same with a frame. With lids, a frame is the bit on top of each column, and can share the
  /// bitboard with the stones below it. Where two frames differ, the higher top lies above
  /// all stones of the lower column. If it is the entry's, it is left over as a stone that the
  /// position cannot have. If it is the position's, taking the frame out puts such a stone in.
  static constexpr int kEntryWords = kWords + (Shape::Layout::kHasLids ? 0 : kLimbs);

  explicit Conditions(const Shape& shape) {
    const Word cells = shape.get().cells;
    if constexpr (kLimbs == 2)
      spare_bits_ =
          std::min(63, std::countl_zero(high_half(cells | shape.get().column_tops(cells))));
    const Grid<Shape, Word, 0> grid(shape);
    number_lines(grid.lines_in(cells));
    for_each_cell(cells, [&](int cell) { met_by_cell_[cell] = met_by_all(grid, bit<Word>(cell)); });
  }

  /// All that one stone meets.
  HWY_INLINE const Pattern& met_by(int cell) const { return met_by_cell_[cell]; }

  HWY_INLINE Pattern met_by_all(const auto& grid, Word stones) const {
    Lines lines = grid.lines_in(grid.shape().cells ^ stones);
#pragma GCC unroll 13
    for (int direction = 0; direction < Lines::kAll; ++direction)
      lines[direction] = ~lines[direction];
    return of_stones(stones) | of_lines(lines);
  }

  /// The last words of the pattern that has these cells, and back.
  HWY_INLINE Word words_of(Word cells) const {
    if constexpr (kLimbs == 2) {
      return Word{low_half(cells)} << 64 | high_half(cells) << spare_bits_;
    } else {
      return cells;
    }
  }
  Word cells_in(Word words) const {
    if constexpr (kLimbs == 2) {
      return Word{low_half(words) >> spare_bits_} << 64 | high_half(words);
    } else {
      return words;
    }
  }

  /// The pattern of a `prover` that has these needs. A line for which there is no room is stood for
  /// by the prover's stones on it, which only asks for more.
  template <class OneBoard>
  HWY_INLINE Pattern pattern_of(const OneBoard& grid, const Needs<OneBoard>& needs, Word prover,
                                Word occupied) const {
    Word stones = needs.stones;
    if (has_unnumbered_) [[unlikely]] {
      const Lines full = grid.lines_in(occupied);
      Lines others = needs.blocked;
#pragma GCC unroll 13
      for (int direction = 0; direction < Lines::kAll; ++direction)
        others[direction] &= unnumbered_[direction] & ~full[direction];
      stones |= prover & grid.cells_of(others);
    }
    return of_stones(stones) | of_lines(needs.blocked);
  }

 private:
  /// The lines of one direction that start in one limb of a bitboard. Their bits in a pattern
  /// follow one another, so each limb there holds its share of the same rotated word.
  struct Run {
    BitGather starts;
    int rotation = 0;
    Pattern bits{0};
  };

  void number_lines(const Lines& all) {
    int next = kReservedPatternBits;
    for (int direction = 0; direction < Lines::kAll; ++direction) {
      Word starts = all[direction];
      while (next + count(starts) > 128 + spare_bits_) starts = without_first(starts);
      unnumbered_[direction] = all[direction] ^ starts;
      has_unnumbered_ |= starts != all[direction];
      for (int limb = 0; limb < kLimbs; ++limb) {
        Run& run = runs_[direction][limb];
        run.starts = BitGather(limb_of(starts, limb));
        run.rotation = next % 64;
        for (int left = count(limb_of(starts, limb)); left > 0; --left)
          run.bits |= bit<Pattern>(next++);
      }
    }
  }

  HWY_INLINE static std::uint64_t limb_of(Word word, int limb) {
    return std::bit_cast<std::array<std::uint64_t, kLimbs>>(word)[limb];
  }

  HWY_INLINE Pattern of_stones(Word stones) const {
    const Word words = words_of(stones);
    return Pattern::of_limbs(0, 0, limb_of(words, 0), kLimbs == 2 ? limb_of(words, 1) : 0);
  }

  HWY_INLINE Pattern of_lines(const Lines& lines) const {
    Pattern pattern(0);
#pragma GCC unroll 13
    for (int direction = 0; direction < Lines::kAll; ++direction) {
      for (int limb = 0; limb < kLimbs; ++limb) {
        const Run& run = runs_[direction][limb];
        const auto word = std::rotl(run.starts(limb_of(lines[direction], limb)), run.rotation);
        pattern |= Pattern::of_limbs(word, word, word, word) & run.bits;
      }
    }
    return pattern;
  }

  std::array<std::array<Run, kLimbs>, Lines::kAll> runs_;
  Lines unnumbered_{};
  int spare_bits_ = 0;  // of a bitboard's high limb, which go to the lines
  bool has_unnumbered_ = false;
  std::array<Pattern, 8 * sizeof(Word)> met_by_cell_{};
};

}  // namespace inarow
