#include "verify/sampling/selection.hpp"

#include <array>
#include <random>
#include <set>

#include "verify/self_check/cases.hpp"

namespace inarow {
namespace {

/// Plain random play soon leaves a win to be taken, and such positions teach little. So play is
/// careful, but for the last move of one game in four and where no careful move is left.
std::optional<Board> random_position(const Rules& rules, int ply, std::mt19937_64& random) {
  const int careful_plies = random() % 4 == 0 ? ply - 1 : ply;
  std::vector<Move> moves = careful_random_play(rules, careful_plies, random);
  if (!play_on_carelessly(rules, moves, ply, random)) return std::nullopt;
  return board_after(rules, moves);
}

}  // namespace

std::optional<BoardList> every_position(const Selection& selection, Job& job) {
  const Rules& rules = selection.rules;
  const double class_size = selection.one_per_class ? symmetries_of(rules).size() : 1;
  if (has_over(Selection::kMostPositions * class_size, rules, selection.last_ply, job))
    return std::nullopt;
  const SymmetryClasses classes(rules);
  BoardList all(rules);
  BoardList boards = BoardList::start(rules);
  std::uint64_t total = 0;
  for (int ply = 0; !boards.empty(); ++ply) {
    if ((total += boards.size()) > Selection::kMostPositions) return std::nullopt;
    if (ply >= selection.first_ply) {
      for (const PackedBoard board : boards) all.push_back(board);
    }
    if (ply == selection.last_ply) break;
    boards = next_ply(rules, boards, selection.one_per_class ? &classes : nullptr, job);
  }
  return all;
}

BoardList sample_positions(const Selection& selection, std::size_t count, std::uint64_t seed,
                           Job& job) {
  constexpr int kMostFailures = 5000;
  const int plies =
      std::min(selection.last_ply, selection.rules.cells() - 1) - selection.first_ply + 1;
  const SymmetryClasses classes(selection.rules);
  std::mt19937_64 random(seed);
  BoardList sample(selection.rules);
  std::set<PackedBoard> seen;
  for (int failures = 0; plies > 0 && sample.size() < count && failures < kMostFailures;
       ++failures) {
    job.check();
    const int ply = selection.first_ply + static_cast<int>(random() % plies);
    const auto board = random_position(selection.rules, ply, random);
    if (!board) continue;
    const PackedBoard packed = PackedBoard::of(*board);
    if (!seen.insert(selection.one_per_class ? classes.representative(packed) : packed).second)
      continue;
    sample.push_back(packed);
    failures = 0;
  }
  return sample;
}

double lot_of(const PackedBoard& board, std::uint64_t seed) {
  std::vector<std::uint32_t> words;
  for (Uint512 cells : {board.mover, board.waiter, Uint512{seed}}) {
    for (int word = 0; word < 4 || cells != 0; ++word, cells >>= 32)
      words.push_back(static_cast<std::uint32_t>(cells));
  }
  // The standard fixes this mixing, which needs a few words of room to work well.
  std::array<std::uint32_t, 8> mixed{};
  std::seed_seq(words.begin(), words.end()).generate(mixed.begin(), mixed.end());
  return mixed[0] / 0x1p32;
}

}  // namespace inarow
