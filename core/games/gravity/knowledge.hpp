#pragma once

#include <array>
#include <cassert>
#include <optional>

#include "core/games/gravity/conditions.hpp"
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
  using Frame = Word;
  using History = Killers<Word>;

  static constexpr int kMaxMoves = Shape::kMaxColumns;
  static constexpr int kPatternWords = Conditions<Shape>::kWords;
  static constexpr int kEntryWords = Conditions<Shape>::kEntryWords;

  struct Position {
    Word mover;
    Word occupied;
    Word mover_threats;
    Word waiter_threats;
    Word safe_moves;
    Pattern mover_meets;
    Pattern waiter_meets;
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
        conditions_(shape_),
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
    Word xs = 0;
    Word os = 0;
    // With a branch or a division for each cell, this would take longer than an easy search.
    for (int cell = 0; cell < shape().width * shape().height; ++cell) {
      static_assert(static_cast<int>(Stone::x) == 1 && static_cast<int>(Stone::o) == 2);
      const auto stone = static_cast<Word>(board.at(cell));
      xs |= bit_of_cell_[cell] & -(stone & 1);
      os |= bit_of_cell_[cell] & -(stone >> 1);
    }
    return position_of(board.to_move() == Stone::x ? xs : os, xs | os);
  }

  Position position_of(Word mover, Word occupied) const {
    const Word empty = shape().cells ^ occupied;
    const Word waiter_threats = grid().threats_of(occupied ^ mover, empty);
    return {mover,
            occupied,
            grid().threats_of(mover, empty),
            waiter_threats,
            grid().safe_moves(grid().playable_cells(occupied), waiter_threats),
            conditions_.met_by_all(grid(), mover),
            conditions_.met_by_all(grid(), occupied ^ mover)};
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
                                          Children& children, Pattern& pattern) const {
    return with_grid([&](const auto& grid) INAROW_INLINE {
      return expand(grid, position, target, children, pattern);
    });
  }

  std::optional<Ruling> expand(const Position& position, Score target, Children& children) const {
    Pattern unused;
    return expand(position, target, children, unused);
  }

  HWY_INLINE Frame frame_of(const Position& position) const { return frame_of(position.occupied); }

  /// Takes out the stones and lines that share its words.
  Frame frame_in(Frame words) const {
    if constexpr (Layout::kHasLids) {
      const Word marks = conditions_.cells_in(words);
      Word filled = 0;
      for (int row = 0; row < shape().height; ++row)
        filled = grid().down(filled | marks) & shape().cells;
      return frame_of(filled);
    }
    return words;
  }

  HWY_INLINE void preview_children(const Position& position, const auto& visit) const {
    int index = 0;
    Word rest = position.safe_moves;
    do {
      visit(index++, frame_of(position.occupied | first_of(rest)),
            conditions_.met_by(first_index(rest)));
    } while ((rest = without_first(rest)) != 0);
  }

  /// The move itself meets the conditions on its cell and on the lines through it.
  HWY_INLINE Pattern before_move(const Children& children, int index, const Pattern& after) const {
    return after & ~conditions_.met_by(first_index(children.moves[index]));
  }

  /// The children's patterns count on the game going on, so the mover must have no win at once.
  HWY_INLINE Pattern against_other_moves(const Position& position) const {
    return with_grid([&](const auto& grid) INAROW_INLINE {
      return against_unsafe_moves(grid.of_one_board(), position.occupied,
                                  position.occupied ^ position.mover, position.waiter_threats);
    });
  }

  /// A key is the stones of each side. Partition search needs none, but the top of a search does.
  void identify(const Position& position, Children& children, bool with_symmetry) const {
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      // Under NEON, GCC cannot inline a word's conversion into the pair's own constructor.
      std::pair<Bits, Bits> sides{children.moves.load(at) | position.mover,
                                  Bits(position.occupied ^ position.mover)};
      if (with_symmetry && this->uses(Mirror{}))
        sides = least_image(shape(), sides.first, sides.second);
      store_words(&children.keys[0], at, sides.first);
      store_words(&children.keys[sizeof(Word) / 8], at, sides.second);
    }
  }

  /// As the child, by no move at all, of the same board with the sides exchanged.
  Key key(Position position) const {
    Children children;
    children.size = 1;
    children.moves.store(0, Bits(Word{0}));
    position.mover ^= position.occupied;
    identify(position, children, true);
    return children.key(0);
  }

  /// On a low board more columns are open, so a subtree outgrows a thread's table in fewer plies.
  int small_horizon() const { return std::min(20, 8 + 2 * shape().height); }

  /// Its children are at the horizon, and are ruled on at once.
  static bool is_too_cheap_to_store(const Position& /*position*/, int horizon) {
    return horizon <= 4;
  }

  HWY_INLINE void rank(const Position& position, Score target, Children& children,
                       NodeType expected, const History& history) const {
    // In shallower subtrees the model costs more than it saves.
    const int least_horizon = expected == NodeType::cut ? 12 : 20;
    if (this->uses(FittedOrder{}) && children.size > 1 &&
        horizon(empty_cells(position), target) > least_horizon) {
      return rank_by_model(position, target, children, history);
    }
    // A side that need only hold out gains two plies by each move that leaves one reply.
    const int for_forcing = target > Score{0} ? 0 : 6;
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Bits move = children.moves.load(at);
      const Lanes other_replies = folded(without_first(children.replies.load(at)));
      children.ranks.store(at, (count(children.threats.load(at)) << 2) + centrality(shape(), move) +
                                   if_any(other_replies, 0, for_forcing) +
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
            position.waiter_meets,
            position.mover_meets | conditions_.met_by(first_index(move)),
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

  /// The heights of the columns, as their tops or as the empty cells.
  HWY_INLINE Frame frame_of(Word occupied) const {
    return Layout::kHasLids ? conditions_.words_of(shape().column_tops(occupied))
                            : occupied ^ shape().cells;
  }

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
                                          Children& children, Pattern& pattern) const {
    assert(!bounds(position).is_exact());
    const int empty_count = empty_cells(position);
    // The mover has a safe move and no win at once. Only a root is asked so little, or so much.
    if (const auto reached =
            Bounds{-Score::win_in(4, empty_count), Score::win_in(3, empty_count)}.reach(target))
        [[unlikely]] {
      pattern = answer_for_only(position, *reached).pattern;
      return Ruling{*reached, Ruling::kDistance};
    }
    // Every move is tried for the one kind of win before any is for the other, so that the pattern
    // does not depend on the width of a vector.
    if (const auto index = make_moves(grid, position, children)) {
      const Word best = children.moves[*index];
      pattern = before_move(children, *index,
                            against_unsafe_moves(grid.of_one_board(), position.occupied | best,
                                                 position.mover | best, children.threats[*index]));
      return Ruling{true, Ruling::kNoReply};
    }
    // That was a win within three plies. Any other takes five.
    if (target > Score::win_in(5, empty_count)) {
      pattern = against_two_moves(grid, position, children);
      return Ruling{false, Ruling::kDistance};
    }
    // The rules reason about a full board, so they seldom settle what is decided much sooner.
    if (2 * horizon(empty_count, target) < empty_count) return std::nullopt;
    return apply_pruning_rules(grid, position, target, children, pattern);
  }

  /// Fills `children` with the safe moves. It stops at one that leaves no safe reply, and gives its
  /// index.
  HWY_INLINE std::optional<int> make_moves(const auto& grid, const Position& position,
                                           Children& children) const {
    children.size = count(position.safe_moves);
    Word rest = position.safe_moves;
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Bits move = spread(rest);
      for (int lane = 0; lane < Lanes::kCount; ++lane) rest = without_first(rest);
      const Bits occupied = move | position.occupied;
      const Bits threats = grid.threats_of(move | position.mover, occupied ^ shape().cells);
      const Bits replies = grid.safe_moves(grid.playable_cells(occupied), threats);
      children.moves.store(at, move);
      children.threats.store(at, threats);
      children.replies.store(at, replies);
      if (const unsigned wins = empty_lanes(replies) & ~empty_lanes(move); wins != 0)
        return at + std::countr_zero(wins);
    }
    return std::nullopt;
  }

  HWY_INLINE std::optional<Ruling> apply_pruning_rules(const auto& grid, const Position& position,
                                                       Score target, const Children& children,
                                                       Pattern& pattern) const {
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const Bits move = children.moves.load(at);
      const Bits occupied = move | position.occupied;
      const AfterMove<Bits> after{.mover = move | position.mover,
                                  .other = position.occupied ^ position.mover,
                                  .empty = occupied ^ shape().cells,
                                  .playable = grid.playable_cells(occupied),
                                  .mover_threats = children.threats.load(at),
                                  .empty_is_odd = empty_cells(position) % 2 == 0};
      const auto choose = [&](int lane, const auto& needs) INAROW_INLINE {
        const Word best = children.moves[at + lane];
        pattern =
            before_move(children, at + lane,
                        conditions_.pattern_of(grid.of_one_board(), lane_of(needs, lane),
                                               position.mover | best, position.occupied | best));
      };
      if (const auto ruling =
              GravityTechniques::settle(*this, grid, after, ~empty_lanes(move), target, choose))
        return ruling;
    }
    return std::nullopt;
  }

  HWY_INLINE Pattern against_unsafe_moves(const auto& grid, Word occupied, Word waiter,
                                          Word threats) const {
    return conditions_.pattern_of(grid, needs_of_unsafe_moves(grid, occupied, waiter, threats),
                                  waiter, occupied);
  }

  /// Requires: each child has a safe reply.
  HWY_INLINE Pattern against_two_moves(const auto& grid, const Position& position,
                                       const Children& children) const {
    const auto one_board = grid.of_one_board();
    const Word waiter = position.occupied ^ position.mover;
    auto needs =
        needs_of_unsafe_moves(one_board, position.occupied, waiter, position.waiter_threats);
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      add_needs_of_safe_replies(grid, Bits(position.occupied), children.moves.load(at),
                                children.replies.load(at), needs);
    }
    return conditions_.pattern_of(one_board, needs, waiter, position.occupied);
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
      children.ranks.store(at, killer_bonus(position, children.moves.load(at), history, 90, 120));
      for (int lane = 0; lane < std::min(Lanes::kCount, children.size - at); ++lane) {
        children.ranks.set(at + lane, children.ranks[at + lane] + model.rank(features, lane));
      }
    }
  }

  Shape shape_;
  Conditions<Shape> conditions_;
  const OrderModels* models_;
  std::array<Word, 8 * sizeof(Word)> bit_of_cell_{};
};

}  // namespace inarow
