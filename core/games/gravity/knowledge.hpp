#pragma once

#include <array>
#include <cassert>
#include <optional>

#include "core/games/gravity/techniques.hpp"
#include "core/search/move_list.hpp"
#include "core/vector/wide_lanes.hpp"

namespace inarow {

/// What is known about Connect Four of any size, flat or with layers. All children of a position
/// are worked out side by side, a move to a lane.
template <class Shape, class Switches = GravityTechniques::AllOn>
class GravityKnowledge : public Switches {
 public:
  using Word = typename Shape::Word;
  using Layout = typename Shape::Layout;
  using Bits = LanesOf<Word>;
  using Key = std::array<std::uint64_t, sizeof(Word) / 4>;
  using History = Killers<Word>;

  static constexpr int kMaxMoves = Shape::kMaxColumns;
  static constexpr int kLocalHorizon = 20;

  struct Position {
    Word mover;
    Word occupied;
    Word mover_threats;
    Word waiter_threats;
    Word safe_moves;
    int last_cell = 0;  // a hint for the move order

    int stones() const { return count(occupied); }
  };

  struct Children : MoveList<Key, kMaxMoves> {
    using Cells = typename Bits::template Array<kMaxMoves>;
    Cells moves;
    Cells threats;  // of the side that made the move
    Cells replies;
  };

  /// `models` replace the fitted ones.
  explicit GravityKnowledge(const Rules& rules, Switches switches = Switches(),
                            const OrderModels* models = nullptr)
      : Switches(switches),
        shape_(rules),
        models_(models != nullptr ? models : &fitted_models<kOrderWeights>()) {
    for (Word rest = shape().cells; rest != 0; rest = without_first(rest))
      bit_of_cell_[shape().cell_of(first_index(rest))] = first_of(rest);
    assert(Layout::fits(rules));
  }

  int key_bits() const { return 8 * sizeof(Key); }

  int empty_cells(const Position& position) const {
    return shape().width * shape().height - position.stones();
  }

  Position position_of(const Board& board) const {
    Word mover = 0;
    Word occupied = 0;
    // With a branch or a division for each cell, this would take longer than an easy search.
    for (int cell = 0; cell < board.rules().cells(); ++cell) {
      occupied |= bit_of_cell_[cell] & -Word{board.at(cell) != Stone::none};
      mover |= bit_of_cell_[cell] & -Word{board.at(cell) == board.to_move()};
    }
    return position_of(mover, occupied);
  }

  Position position_of(Word mover, Word occupied) const {
    const Word empty = shape().cells ^ occupied;
    const Word waiter_threats = grid().threats_of(occupied ^ mover, empty);
    return {mover, occupied, grid().threats_of(mover, empty), waiter_threats,
            grid().safe_moves(grid().playable_cells(occupied), waiter_threats)};
  }

  [[gnu::noinline]] PackedBoard packed(const Position& position) const {
    return PackedBoard::from_bits(position.mover, position.occupied ^ position.mover,
                                  [&](int at) { return shape().cell_of(at); });
  }

  /// Requires: the game is not over.
  Bounds bounds(const Position& position) const {
    const int empty = empty_cells(position);
    const Word playable = shape().column_tops(position.occupied) & shape().cells;
    if ((position.mover_threats & playable) != 0) return Bounds::exactly(Score::win_in(1, empty));
    if (position.safe_moves == 0) return Bounds::exactly(-Score::win_in(2, empty));
    return {-Score::win_in(4, empty), Score::win_in(3, empty)};
  }

  HWY_INLINE std::optional<Ruling> expand(const Position& position, Score target,
                                          Children& children) const {
    return with_grid([&](const auto& grid)
                         INAROW_INLINE { return expand(grid, position, target, children); });
  }

  HWY_INLINE void identify(const Position& position, Children& children, bool with_symmetry) const {
    with_grid([&](const auto& grid) INAROW_INLINE {
      for (int at = 0; children.fills(at); at += Lanes::kCount) {
        const Bits move = children.moves.load(at);
        auto [first, second] =
            key_of(grid, {move | position.mover, children.threats.load(at)},
                   {position.occupied ^ position.mover, ~move & position.waiter_threats}, *this);
        const int images = with_symmetry && this->uses(Mirror{}) ? shape().other_images() : 0;
        Bits image = first;
        Bits second_image = second;
        for (int each = 0; each < images; ++each) {
          image = shape().reflection(each)(image);
          second_image = shape().reflection(each)(second_image);
          const Bits is_kept = if_any(first ^ image, least(first, image) ^ image,
                                      least(second, second_image) ^ second_image);
          first = if_any(is_kept, first, image);
          second = if_any(is_kept, second, second_image);
        }
        store_words(&children.keys[0], at, first);
        store_words(&children.keys[sizeof(Word) / 8], at, second);
      }
    });
  }

  /// As the child, by no move at all, of the same board with the sides exchanged.
  Key key(const Position& position) const {
    Children children;
    children.size = 1;
    children.moves.store(0, Bits(Word{0}));
    children.threats.store(0, Bits(position.waiter_threats));
    identify({position.occupied ^ position.mover, position.occupied, 0, position.mover_threats, 0},
             children, true);
    return children.key(0);
  }

  /// A forced move leads to one child, whose own children are looked up anyway.
  static bool is_too_cheap_to_store(const Position& position, int horizon) {
    return horizon <= 6 || without_first(position.safe_moves) == 0;
  }

  HWY_INLINE void rank(const Position& position, Score target, Children& children,
                       NodeType expected, const History& history) const {
    // In shallower subtrees the model costs more than it saves.
    const int least_horizon = expected == NodeType::cut ? 12 : 20;
    if (this->uses(FittedOrder{}) && children.size > 1 &&
        horizon(empty_cells(position), target) > least_horizon) {
      return rank_by_model(position, target, children, history);
    }
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Bits move = children.moves.load(at);
      children.ranks.store(at, (count(children.threats.load(at)) << 2) + centrality(shape(), move) +
                                   killer_bonus(position, move, history, 2, 3));
    }
  }

  HWY_INLINE Position child(const Position& position, const Children& children, int index) const {
    const Word move = children.moves[index];
    return {position.occupied ^ position.mover,
            position.occupied | move,
            position.waiter_threats & ~move,
            children.threats[index],
            children.replies[index],
            first_index(move)};
  }

  Move move_to(const Position& /*position*/, const Children& children, int index) const {
    return {shape().cell_of(first_index(children.moves[index]))};
  }

  HWY_INLINE static void learn(const Position& position, const Children& children, int index,
                               bool worked, History& history) {
    history.record(position.stones() % 2, position.last_cell, children.moves[index], worked);
  }

  /// Which of the models orders the moves of this position.
  int situation_of(const Position& position, Score target) const {
    const bool is_deep = horizon(empty_cells(position), target) > 18;
    return (is_deep ? 8 : 0) + shape().height % 2 * 4 + empty_cells(position) % 2 * 2 +
           (target > Score{0} ? 1 : 0);
  }

  const OrderModel& model_for(const Position& position, Score target) const {
    return (*models_)[situation_of(position, target)];
  }

  /// What a model sees of a vector of children.
  HWY_INLINE Features features_of(const Position& position, Score target, const Children& children,
                                  int at) const {
    const int empty = empty_cells(position);
    const Bits move = children.moves.load(at);
    return with_grid([&](const auto& grid) INAROW_INLINE {
      return describe_moves(grid, {move, move | position.mover, position.occupied ^ position.mover,
                                   children.threats.load(at), children.replies.load(at), empty,
                                   horizon(empty, target)});
    });
  }

  HWY_INLINE const Layout& shape() const { return shape_.get(); }
  Grid<Shape, Word, Shape::kFixedK> grid() const {
    return Grid<Shape, Word, Shape::kFixedK>(shape_);
  }

 private:
  static constexpr const OrderWeights& kOrderWeights =
      Layout::kHasLids ? kFlatOrderWeights : kLayeredOrderWeights;

  /// The usual lengths of a line get code of their own.
  HWY_INLINE auto with_grid(const auto& work) const {
    if constexpr (Shape::kFixedK != 0) {
      return work(Grid<Shape, Bits, Shape::kFixedK>(shape_));
    } else {
      if (shape().k == 4) return work(Grid<Shape, Bits, 4>(shape_));
      if constexpr (Layout::kHasLids) {
        if (shape().k == 5) return with_grid_apart<5>(work);
      }
      return with_grid_apart<0>(work);
    }
  }

  template <int kFixedK>
  [[gnu::noinline]] auto with_grid_apart(auto work) const {
    return work(Grid<Shape, Bits, kFixedK>(shape_));
  }

  HWY_INLINE std::optional<Ruling> expand(const auto& grid, const Position& position, Score target,
                                          Children& children) const {
    assert(!bounds(position).is_exact());
    const int empty_count = empty_cells(position);
    // The mover has a safe move, so cannot lose sooner than this.
    if (target <= -Score::win_in(4, empty_count)) return Ruling{true, Ruling::kDistance};
    // A win within three plies is a move that leaves no safe reply. Any other takes five.
    const bool needs_no_reply = target > Score::win_in(5, empty_count);

    children.size = count(position.safe_moves);
    const Word waiter = position.occupied ^ position.mover;
    Word rest = position.safe_moves;
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Bits move = spread(rest);
      for (int lane = 0; lane < Lanes::kCount; ++lane) rest = without_first(rest);
      const unsigned lanes = ~empty_lanes(move);
      const Bits stones = move | position.mover;
      const Bits occupied = move | position.occupied;
      const Bits empty = occupied ^ shape().cells;
      const Bits playable = grid.playable_cells(occupied);
      const Bits threats = grid.threats_of(stones, empty);
      const Bits replies = grid.safe_moves(playable, threats);
      if ((empty_lanes(replies) & lanes) != 0) {
        return Ruling{target <= Score::win_in(3, empty_count), Ruling::kNoReply};
      }
      if (needs_no_reply) continue;

      const AfterMove<Bits> after{stones, waiter, empty, playable, threats, empty_count % 2 == 0};
      if (const auto ruling = GravityTechniques::settle(*this, grid, after, lanes, target))
        return ruling;
      children.moves.store(at, move);
      children.threats.store(at, threats);
      children.replies.store(at, replies);
    }
    if (needs_no_reply) return Ruling{false, Ruling::kDistance};
    return std::nullopt;
  }

  /// The first moves of a set, one to a lane. With a lane for each column there is a quicker way.
  HWY_INLINE Bits spread(Word moves) const {
#if HWY_TARGET <= HWY_AVX3
    if constexpr (sizeof(Word) == 8 && Layout::kHasLids) {
      if (shape().width <= Lanes::kCount)
        return compressed(Lanes::load(shape().columns.data()) & moves);
    }
#endif
    return Bits::spread(moves);
  }

  /// The two bonuses are on the scale of the rank that they are added to.
  HWY_INLINE Lanes killer_bonus(const Position& position, Bits move, const History& history,
                                int for_any, int for_answer) const {
    if (!this->uses(KillerMoves{})) return 0;
    const int side = position.stones() % 2;
    return if_any(folded(move & history.of_side(side)), for_any, 0) +
           if_any(folded(move & history.in_answer_to(side, position.last_cell)), for_answer, 0);
  }

  [[gnu::noinline]] void rank_by_model(const Position& position, Score target, Children& children,
                                       const History& history) const {
    const OrderModel& model = model_for(position, target);
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Features features = features_of(position, target, children, at);
      children.ranks.store(at, killer_bonus(position, children.moves.load(at), history, 60, 80));
      for (int lane = 0; lane < std::min(Lanes::kCount, children.size - at); ++lane) {
        children.ranks.set(at + lane, children.ranks[at + lane] + model.rank(features, lane));
      }
    }
  }

  Shape shape_;
  const OrderModels* models_;
  std::array<Word, 8 * sizeof(Word)> bit_of_cell_{};
};

}  // namespace inarow
