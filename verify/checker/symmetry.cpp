#include "symmetry.hpp"

#include <set>

namespace proof {

bool is_symmetry(const Rules& rules, const Cells& image) {
  const std::set<int> targets(image.begin(), image.end());
  if (std::ssize(image) != rules.size() || std::ssize(targets) != rules.size()) return false;
  for (int cell = 0; cell < rules.size(); ++cell) {
    const int under = rules.under(cell);
    if (rules.under(image[cell]) != (under == kNoCell ? kNoCell : image[under])) return false;
  }
  using Shape = std::pair<std::set<int>, std::set<int>>;
  const auto shape_of = [](const Line& line) {
    return Shape({line.cells.begin(), line.cells.end()}, {line.flanks.begin(), line.flanks.end()});
  };
  std::set<Shape> before;
  std::set<Shape> after;
  for (Line line : rules.lines()) {
    before.insert(shape_of(line));
    for (int& cell : line.cells) cell = image[cell];
    for (int& cell : line.flanks) cell = image[cell];
    after.insert(shape_of(line));
  }
  return before == after;
}

BoardSet::BoardSet(const std::vector<Cells>& symmetries) {
  for (const Cells& image : symmetries) {
    Cells& source = sources_.emplace_back(image.size());
    for (int cell = 0; cell < std::ssize(image); ++cell) source[image[cell]] = cell;
  }
}

// Two boards share a key only if each is that key's board or has it as an image. So they are the
// same game, whether or not the symmetries make a group.
std::string BoardSet::key_of(const Board& board) const {
  Board least = board;
  for (const Cells& source : sources_) {
    // An image is written out only from the first cell in which it is less.
    std::size_t cell = 0;
    while (cell < board.size() && board[source[cell]] == least[cell]) ++cell;
    if (cell == board.size() || board[source[cell]] > least[cell]) continue;
    for (; cell < board.size(); ++cell) least[cell] = board[source[cell]];
  }
  std::string key((board.size() + 3) / 4, 0);
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    const int two_bits = least[cell] == '.' ? 0 : least[cell] == 'x' ? 1 : 2;
    key[cell / 4] = static_cast<char>(key[cell / 4] << 2 | two_bits);
  }
  return key;
}

}  // namespace proof
