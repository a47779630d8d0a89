#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "core/games/placement/attack.hpp"
#include "core/games/placement/line_map.hpp"

namespace inarow {

/// The lines that one side can still make, each as the set of empty cells that it lacks.
template <BitWord Word>
class LiveLines {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled up to size_
 public:
  const Word* begin() const { return lines_.data(); }
  const Word* end() const { return lines_.data() + size_; }
  int size() const { return size_; }
  Word operator[](int index) const { return lines_[index]; }

  void collect(const LineMap<Word>& map, Word usable, Word empty) {
    int size = 0;
    for (const Word line : map.all()) {
      lines_[size] = line & empty;
      size += (line & ~usable) == 0 ? 1 : 0;
    }
    size_ = size;
  }

  /// The same under `exact`, for lines that lack at most `longest`. Returns their empty flanks.
  Word collect_exact(const LineMap<Word>& map, Word usable, Word empty, int longest) {
    Word flanks = 0;
    size_ = 0;
    for (std::size_t number = 0; number < map.all().size(); ++number) {
      const Word line = map.all()[number];
      const bool is_live = ((line & ~usable) | (map.flanks(number) & usable & ~empty)) == 0;
      if (!is_live || count(line & empty) > longest) continue;
      lines_[size_++] = line & empty;
      flanks |= map.flanks(number);
    }
    return flanks & empty;
  }

  /// The side's opponent takes `lost`, and the side takes `gained`.
  void update(Word lost, Word gained) {
    keep([&](Word& line) {
      const bool is_live = (line & lost) == 0;
      line &= ~gained;
      return is_live;
    });
  }

  /// The same, from the lines before.
  void follow(const LiveLines& before, Word lost, Word gained) {
    int size = 0;
    for (const Word& line : before) {
      lines_[size] = line & ~gained;
      size += (line & lost) == 0 ? 1 : 0;
    }
    size_ = size;
  }

  void drop_longer_than(int moves) {
    keep([&](Word line) { return count(line) <= moves; });
  }

  /// A line that lacks all that another lacks is never made before that one. Such lines overlap,
  /// so they are neighbours in the list. Under `exact` a stone of the shorter is on a flank of the
  /// longer, so no two live ones are like that.
  void drop_redundant() {
    drop_those_that_contain_the_last();
    std::reverse(lines_.begin(), lines_.begin() + size_);
    drop_those_that_contain_the_last();
  }

  /// The cells that complete a line.
  Word threats() const {
    Word cells = 0;
    for (const Word line : *this) cells |= has_at_most(line, 1) ? line : 0;
    return cells;
  }

  bool has_line_lacking_under_two() const {
    return std::any_of(begin(), end(), [](Word line) { return without_first(line) == 0; });
  }

  /// The cells that complete a line or make a threat.
  Word forcing_moves() const {
    Word cells = 0;
    for (const Word line : *this) cells |= has_at_most(line, 2) ? line : 0;
    return cells;
  }

  Word cells() const {
    Word cells = 0;
    for (const Word line : *this) cells |= line;
    return cells;
  }

  /// Adds to `zone` until it has `least` cells of each line that lacks so many.
  Word widen(Word zone, int least) const {
    for (const Word line : *this) {
      if (count(line) < least) continue;
      while (count(line & zone) < least) zone |= first_of(line & ~zone);
    }
    return zone;
  }

 private:
  void keep(const auto& is_kept) {
    int kept = 0;
    for (int index = 0; index < size_; ++index) {
      Word line = lines_[index];
      const bool wanted = is_kept(line);
      lines_[kept] = line;
      kept += wanted ? 1 : 0;
    }
    size_ = kept;
  }

  void drop_those_that_contain_the_last() {
    bool is_first = true;
    Word last = 0;
    keep([&](Word line) {
      const bool is_needed = std::exchange(is_first, false) || (last & ~line) != 0;
      last = is_needed ? line : last;
      return is_needed;
    });
  }

  std::array<Word, LineMap<Word>::kMaxLines + 1> lines_;
  int size_ = 0;
};

}  // namespace inarow
