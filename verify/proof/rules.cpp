#include "verify/proof/rules.hpp"

#include <algorithm>
#include <set>

namespace proof {
namespace {

bool owns(const Board& board, char player, const Cells& line) {
  return std::all_of(line.begin(), line.end(), [&](int cell) { return board[cell] == player; });
}

}  // namespace

Rules::Rules(const referee::Game& game) : game_(game), lines_(referee::lines_of(game)) {
  for (int cell = 0; cell < game.width * game.height * game.depth; ++cell) {
    const bool on_floor = cell / game.width % game.height == game.height - 1;
    support_.push_back(game.gravity && !on_floor ? cell + game.width : -1);
  }
  lines_through_.resize(size());
  for (const Cells& line : lines_) {
    for (const int cell : line) lines_through_[cell].push_back(line);
  }
}

bool Rules::is_supported(const Board& board, int cell) const {
  return support_[cell] < 0 || board[support_[cell]] != '.';
}

bool Rules::is_playable(const Board& board, int cell) const {
  return board[cell] == '.' && is_supported(board, cell);
}

bool Rules::has_line(const Board& board, char player) const {
  return std::any_of(lines_.begin(), lines_.end(),
                     [&](const Cells& line) { return owns(board, player, line); });
}

End Rules::end_after(const Board& board, int cell) const {
  for (const Cells& line : lines_through_[cell]) {
    if (!owns(board, board[cell], line)) continue;
    return (board[cell] == 'x') != game_.misere ? End::x_wins : End::o_wins;
  }
  return board.find('.') == Board::npos ? End::draw : End::none;
}

bool Rules::is_symmetry(const Cells& image) const {
  const std::set<int> targets(image.begin(), image.end());
  if (std::ssize(image) != size() || std::ssize(targets) != size()) return false;
  for (int cell = 0; cell < size(); ++cell) {
    if (support_[image[cell]] != (support_[cell] < 0 ? -1 : image[support_[cell]])) return false;
  }
  std::set<std::set<int>> before;
  std::set<std::set<int>> after;
  for (Cells line : lines_) {
    before.emplace(line.begin(), line.end());
    for (int& cell : line) cell = image[cell];
    after.emplace(line.begin(), line.end());
  }
  return before == after;
}

BoardSet::BoardSet(const std::vector<Cells>& symmetries) {
  for (const Cells& image : symmetries) {
    Cells& source = sources_.emplace_back(image.size());
    for (int cell = 0; cell < std::ssize(image); ++cell) source[image[cell]] = cell;
  }
}

/// Two boards share a key only if both are that key's board or have it as an image. So they are the
/// same game, whether or not the symmetries make a group.
std::string BoardSet::key_of(const Board& board) const {
  Board least = board;
  for (const Cells& source : sources_) {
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
