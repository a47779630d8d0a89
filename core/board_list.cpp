#include "core/board_list.hpp"

#include <algorithm>
#include <utility>

#include "core/search/job.hpp"

namespace inarow {
namespace {

template <BitWord Word>
BoardList next_ply_in(const Rules& rules, const BoardList& ply, const SymmetryClasses* classes,
                      Job& job) {
  using Sides = std::pair<Word, Word>;
  std::vector<Sides> children;
  std::size_t distinct = 0;
  unsigned comparisons = 0;
  const auto drop_repeats = [&] {
    std::sort(children.begin(), children.end(), [&](const Sides& a, const Sides& b) {
      if (++comparisons % 65536 == 0) job.check();
      return a < b;
    });
    children.erase(std::unique(children.begin(), children.end()), children.end());
    distinct = children.size();
  };
  for (const PackedBoard parent : ply) {
    job.check();
    for (const Move move : parent.unpack(rules).moves()) {
      PackedBoard child{parent.waiter, parent.mover | bit<Uint512>(move.cell)};
      if (classes != nullptr) child = classes->representative(child);
      children.emplace_back(static_cast<Word>(child.mover), static_cast<Word>(child.waiter));
    }
    // Repeats would otherwise take many times the memory of the result.
    if (children.size() > 2 * std::max(distinct, ply.size())) drop_repeats();
  }
  drop_repeats();
  BoardList next(rules);
  for (const auto& [mover, waiter] : children) next.push_back({mover, waiter});
  return next;
}

}  // namespace

BoardList BoardList::start(const Rules& rules) {
  BoardList list(rules);
  list.push_back({});
  return list;
}

PackedBoard BoardList::operator[](std::size_t index) const {
  const std::uint64_t* const first = &limbs_[2 * side_limbs_ * index];
  PackedBoard board;
  std::copy_n(first, side_limbs_, board.mover.limbs.data());
  std::copy_n(first + side_limbs_, side_limbs_, board.waiter.limbs.data());
  return board;
}

void BoardList::push_back(const PackedBoard& board) {
  for (const Uint512& side : {board.mover, board.waiter})
    limbs_.insert(limbs_.end(), side.limbs.data(), side.limbs.data() + side_limbs_);
}

BoardList next_ply(const Rules& rules, const BoardList& ply, const SymmetryClasses* classes,
                   Job& job) {
  return with_word_for(
      rules.cells(), [&]<class Word>(Word) { return next_ply_in<Word>(rules, ply, classes, job); });
}

}  // namespace inarow
