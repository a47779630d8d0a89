#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "core/gravity/follow_up.hpp"
#include "core/gravity/key.hpp"
#include "core/gravity/lanes.hpp"
#include "core/search/knowledge.hpp"

namespace inarow {

/// What is known about Connect Four of any size. All children of a position are worked out side by
/// side, a move to a lane.
template <class Shape, class Switches = AllTechniques>
class GravityKnowledge : public Switches {
 public:
  using Word = typename Shape::Word;
  using Bits = LanesOf<Word>;
  using Key = std::conditional_t<sizeof(Word) == 8, std::uint64_t, std::array<std::uint64_t, 2>>;

  static constexpr int kMaxMoves = Shape::kMaxColumns;
  static constexpr int kNearHorizon = 20;

  struct Position {
    Word mover;
    Word occupied;
    Word mover_threats;
    Word waiter_threats;
    Word safe_moves;

    int stones() const { return count(occupied); }
  };

  struct Children {
    using Array = typename Bits::template Array<kMaxMoves>;
    Array moves;
    Array threats;  // of the side that made the move
    Array replies;
    Array keys;
    Lanes::Array<kMaxMoves> ranks;
    int size;

    Key key(int index) const { return std::bit_cast<Key>(keys[index]); }
    int rank(int index) const { return static_cast<int>(ranks[index]); }
  };

  /// Requires: the shape fits the rules.
  explicit GravityKnowledge(const Rules& rules, Switches switches = {})
      : Switches(switches), shape_(rules) {}

  int key_bits() const { return shape().width * shape().stride(); }

  int empty_cells(const Position& position) const {
    return shape().width * shape().height - position.stones();
  }

  Position position_of(const Board& board) const {
    Word mover = 0;
    Word occupied = 0;
    for (int column = 0; column < shape().width; ++column) {
      for (int row = 0; row < shape().height; ++row) {
        const Stone stone = board.at(board.rules().cell_at({column, row}));
        if (stone != Stone::none) occupied |= shape().cell(column, row);
        if (stone == board.to_move()) mover |= shape().cell(column, row);
      }
    }
    const Grid<Shape, Word, Shape::kFixedK> grid(shape_);
    const Word empty = shape().cells ^ occupied;
    const Word waiter_threats = grid.threats_of(occupied ^ mover, empty);
    return {mover, occupied, grid.threats_of(mover, empty), waiter_threats,
            grid.safe_moves(grid.playable_cells(occupied), waiter_threats)};
  }

  /// Requires: the game is not over.
  Bounds bounds(const Position& position) const {
    const int empty = empty_cells(position);
    const Word playable = (position.occupied + shape().floor) & shape().cells;
    if ((position.mover_threats & playable) != 0) return Bounds::exactly(Score::win_in(1, empty));
    if (position.safe_moves == 0) return Bounds::exactly(-Score::win_in(2, empty));
    return {-Score::win_in(4, empty), Score::win_in(3, empty)};
  }

  HWY_INLINE std::optional<Ruling> expand(const Position& position, Score target,
                                          Children& children) const {
    if constexpr (Shape::kFixedK != 0) {
      return expand_with<Shape::kFixedK>(position, target, children);
    } else {
      if (shape().k == 4) return expand_with<4>(position, target, children);
      if (shape().k == 5) return expand_apart<5>(position, target, children);
      return expand_apart<0>(position, target, children);
    }
  }

  HWY_INLINE void rank(const Position& position, Score /*target*/, Children& children) const {
    for (int at = 0; at < children.size; at += Lanes::kCount) {
      children.ranks.store(at, count(children.threats.load(at)) << 6);
    }
    for (int index = 0; index < children.size; ++index) {
      const int column = first_index(children.moves[index]) / shape().stride();
      const int centre = std::min(column, shape().width - 1 - column);
      children.ranks.set(
          index, this->uses(Technique::move_order) ? children.ranks[index] + centre : centre);
    }
    static_cast<void>(position);
  }

  HWY_INLINE Position child(const Position& position, const Children& children, int index) const {
    const Word move = children.moves[index];
    return {position.occupied ^ position.mover, position.occupied | move,
            position.waiter_threats & ~move, children.threats[index], children.replies[index]};
  }

 private:
  HWY_INLINE const ColumnShape<Word>& shape() const { return shape_.get(); }

  template <int kFixedK>
  [[gnu::noinline]] std::optional<Ruling> expand_apart(const Position& position, Score target,
                                                       Children& children) const {
    return expand_with<kFixedK>(position, target, children);
  }

  template <int kFixedK>
  HWY_INLINE std::optional<Ruling> expand_with(const Position& position, Score target,
                                               Children& children) const {
    const Grid<Shape, Bits, kFixedK> grid(shape_);
    const int empty_count = empty_cells(position);
    if (target <= -Score::win_in(4, empty_count)) return Ruling{true, Rule::distance};
    const bool needs_no_reply = target > Score::win_in(5, empty_count);

    children.size = count(position.safe_moves);
    const Word waiter = position.occupied ^ position.mover;
    Word rest = position.safe_moves;
    for (int at = 0; at < children.size; at += Lanes::kCount) {
      const Bits move = Bits::spread(rest);
      for (int lane = 0; lane < Lanes::kCount; ++lane) rest = without_first(rest);
      const unsigned lanes = ~empty_lanes(move);
      const Bits stones = move | position.mover;
      const Bits occupied = move | position.occupied;
      const Bits empty = occupied ^ shape().cells;
      const Bits playable = grid.playable_cells(occupied);
      const Bits threats = grid.threats_of(stones, empty);
      const Bits replies = grid.safe_moves(playable, threats);
      if ((empty_lanes(replies) & lanes) != 0) return Ruling{true, Rule::no_reply};
      if (needs_no_reply) continue;

      if (this->uses(Technique::follow_up)) {
        const auto plan =
            follow_up(grid, {stones, waiter, empty, playable, threats, empty_count % 2 == 0});
        unsigned enough = empty_lanes(plan.leader_lines.any()) & lanes;
        if (target > Score{0}) {
          enough &= ~empty_lanes(plan.follower_lines.any()) &
                    empty_lanes(less(count(plan.never_played), 2 * (target.value - 1)));
        }
        if (enough != 0) return Ruling{true, Rule::follow_up};
      }
      children.moves.store(at, move);
      children.threats.store(at, threats);
      children.replies.store(at, replies);
    }
    if (needs_no_reply) return Ruling{false, Rule::distance};

    for (int at = 0; at < children.size; at += Lanes::kCount) {
      const Bits move = children.moves.load(at);
      const Bits occupied = move | position.occupied;
      Bits stones = move | position.mover;
      if (this->uses(Technique::dead_stones)) {
        const Bits closed =
            unreachable_cells(grid, children.threats.load(at), ~move & position.waiter_threats);
        stones = stones_that_matter(grid, stones, occupied, occupied ^ closed ^ shape().cells);
      }
      const Bits key = plain_key(grid, stones, occupied);
      children.keys.store(at, this->uses(Technique::mirror) ? least(key, grid.mirrored(key)) : key);
    }
    return std::nullopt;
  }

  Shape shape_;
};

}  // namespace inarow
