#pragma once

#include <array>
#include <cassert>
#include <optional>

#include "core/games/game.hpp"
#include "core/games/grid/techniques.hpp"
#include "core/geometry.hpp"
#include "core/search/move_list.hpp"

namespace inarow {

/// What is known about any k-in-a-row game from its list of lines: threats, forced moves, and how
/// soon each side could make a line at all. It is not for `exact`.
template <BitboardGame Game>
class GridKnowledge : public GridTechniques::Switches {
 public:
  using Word = typename Game::Word;
  using Key = typename Game::Key;

  static constexpr int kMaxMoves = Game::kMaxMoves;

  struct Position {
    typename Game::Position board;
    Word safe_moves;

    int stones() const { return board.stones(); }
  };

  struct Children : MoveList<Key, kMaxMoves> {
    std::array<Position, kMaxMoves> positions;
  };

  struct History {};

  explicit GridKnowledge(const Rules& rules, Switches switches = Switches())
      : Switches(switches), game_(rules) {}

  int key_bits() const { return Game::kKeyBits; }
  int empty_cells(const Position& position) const { return rules().cells() - position.stones(); }

  Position position_of(const Board& board) const {
    const auto position = game_.position_of(board);
    const LineSummary fatal = rules().misere ? line_summary(position.mover, position.waiter)
                                             : line_summary(position.waiter, position.mover);
    return {position, safe_moves(position, fatal.threats)};
  }

  [[gnu::noinline]] PackedBoard packed(const Position& position) const {
    const Cells cells = cells_in_move_order(rules());
    return PackedBoard::from_bits(position.board.mover, position.board.waiter,
                                  [&](int at) { return cells[at]; });
  }

  Key key(const Position& position) const { return game_.key(position.board); }

  /// Requires: the game is not over.
  Bounds bounds(const Position& position) const {
    const int empty = empty_cells(position);
    const Word threats = line_summary(position.board.mover, position.board.waiter).threats;
    if (!rules().misere && (threats & game_.moves(position.board)) != 0) {
      return Bounds::exactly(Score::win_in(1, empty));
    }
    if (position.safe_moves == 0) return Bounds::exactly(-Score::win_in(soonest_win() - 1, empty));
    return {-Score::win_in(soonest_win() + 1, empty), Score::win_in(soonest_win(), empty)};
  }

  std::optional<Ruling> expand(const Position& position, Score target, Children& children) const {
    assert(position.safe_moves != 0);
    const int empty = empty_cells(position);
    if (target <= -Score::win_in(soonest_win() + 1, empty)) return Ruling{true, Ruling::kDistance};

    const auto& board = position.board;
    const LineSummary mover = line_summary(board.mover, board.waiter);
    const LineSummary waiter = line_summary(board.waiter, board.mover);

    if (const auto ruling = GridTechniques::settle(*this, game_, board, mover, waiter, target))
      return ruling;

    children.size = 0;
    for (Word moves = position.safe_moves; moves != 0; moves = without_first(moves)) {
      const int cell = first_index(moves);
      const auto child = game_.play(board, cell);
      const Word fatal =
          rules().misere ? waiter.threats : mover.threats | mover.threats_after[cell];
      const Word replies = safe_moves(child, fatal & ~bit<Word>(cell));
      if (replies == 0)
        return Ruling{target <= Score::win_in(soonest_win(), empty), Ruling::kNoReply};
      if (children.size % Lanes::kCount == 0) children.clear_vector(children.size);
      const int promise = 3 * mover.promise[cell] + 2 * waiter.promise[cell];
      children.ranks.set(children.size, rules().misere ? kMaxPromise - promise : promise);
      children.positions[children.size++] = {child, replies};
    }
    if (target > Score::win_in(soonest_win() + 2, empty)) return Ruling{false, Ruling::kDistance};
    return std::nullopt;
  }

  /// Of children that are images of each other, only the first is kept.
  void identify(const Position& /*position*/, Children& children, bool /*with_symmetry*/) const {
    int kept = 0;
    for (int index = 0; index < children.size; ++index) {
      const Key key = game_.key(children.positions[index].board);
      bool is_new = true;
      for (int earlier = 0; earlier < kept; ++earlier) is_new &= children.key(earlier) != key;
      children.set_key(kept, key);
      children.ranks.set(kept, children.ranks[index]);
      children.positions[kept] = children.positions[index];
      kept += is_new ? 1 : 0;
    }
    children.size = kept;
  }

  static constexpr int small_horizon() { return 8; }

  static bool is_too_cheap_to_store(const Position& /*position*/, int horizon) {
    return horizon <= 3;
  }

  /// The ranks come from the same pass over the lines as the threats do.
  void rank(const Position& /*position*/, Score /*target*/, Children& /*children*/,
            NodeType /*expected*/, const History& /*history*/) const {}

  static void learn(const auto&... /*result*/) {}

  Position child(const Position& /*position*/, const Children& children, int index) const {
    return children.positions[index];
  }

  Move move_to(const Position& position, const Children& children, int index) const {
    const Word move = children.positions[index].board.waiter ^ position.board.mover;
    return {cells_in_move_order(rules())[first_index(move)]};
  }

 private:
  static constexpr int kMaxPromise = 1 << 23;

  /// What the lines that one side can still make offer it.
  struct LineSummary {
    int fewest_missing = Rules::kMaxCells + 1;
    Word threats = 0;
    std::array<Word, kMaxMoves> threats_after{};  // the new ones, by the cell played
    std::array<int, kMaxMoves> promise{};         // by cell; more for more and fuller lines
  };

  decltype(auto) rules() const { return game_.rules(); }

  /// The fewest plies in which the mover can win an open position.
  int soonest_win() const { return rules().misere ? 2 : 3; }

  LineSummary line_summary(Word stones, Word blockers) const {
    LineSummary found;
    for (const Word line : game_.lines()) {
      if ((line & blockers) != 0) continue;
      const Word missing = line & ~stones;
      const int lacks = count(missing);
      found.fewest_missing = std::min(found.fewest_missing, lacks);
      if (lacks == 1) found.threats |= missing;
      for (Word rest = missing; rest != 0; rest = without_first(rest)) {
        if (lacks == 2) found.threats_after[first_index(rest)] |= missing ^ first_of(rest);
        found.promise[first_index(rest)] += 1024 >> std::min(2 * lacks - 2, 10);
      }
    }
    return found;
  }

  /// The moves that do not lose at once. In normal play `fatal` is the waiter's threats: a playable
  /// one must be blocked, two cannot be, and playing under one hands it over. Under misère it is
  /// the mover's own threats, and nothing is forced.
  Word safe_moves(const typename Game::Position& position, Word fatal) const {
    const Word moves = game_.moves(position);
    if (rules().misere) return moves & ~fatal;
    const Word forced = moves & fatal;
    if (without_first(forced) != 0) return 0;
    return (forced != 0 ? forced : moves) & ~game_.cells_under(fatal);
  }

  Game game_;
};

}  // namespace inarow
