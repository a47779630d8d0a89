#pragma once

#include <map>
#include <unordered_map>

#include "verify/checker/checker.hpp"

// Playing from a proof. It takes no part in checking one.
namespace proof {

/// The pairing that is left after a move. Requires: the paired answer meets the move.
Pairs pairs_without(const PairedAnswer& paired, int move);

/// The lemmas of a proof that holds, ready to be looked up.
class Strategies {
 public:
  /// Requires: the checker has finished, and has kept its lemmas in `lemmas`. Its attacks are
  /// taken.
  Strategies(Checker& checker, std::deque<Lemma> lemmas);
  Strategies(Strategies&&) = delete;

  const Claim& claim() const { return claim_; }

  /// The winner has a strategy, and in a draw both sides have.
  bool has_strategy_for(char side) const { return by_side_.contains(side); }

 private:
  friend class Player;

  struct Index {
    std::unordered_map<std::string, const Lemma*> by_key;
    std::vector<const Lemma*> patterns;
  };

  Claim claim_;
  Rules rules_;
  std::vector<Cells> symmetries_;  // the identity, and then the proof's
  BoardSet keys_;
  int first_move_;
  Attacks attacks_;
  std::deque<Lemma> lemmas_;
  std::map<char, Index> by_side_;
};

/// What settles a position, with the cells that are still to be played.
struct Grounds {
  enum class Kind { answers, threats, pairing, follow_up, pattern, potential };

  Kind kind = Kind::answers;
  Pairs pairs{};
  Cells cells{};  ///< The threats in their order, or the claimed cells.
};

/// Follows one side's strategy through a game, from the claim's position and with no search.
class Player {
 public:
  /// Requires: the side has a strategy.
  Player(const Strategies& strategies, char side);

  /// Nothing on the opponent's turn, or once the game is over.
  std::optional<int> move() const { return move_; }

  Grounds grounds() const;

  /// Requires: the move is legal, and on the player's turn is its `move`.
  void play(int cell);

 private:
  using Kind = Grounds::Kind;

  void look_up();
  void enter(const Lemma& lemma);
  void pair_up(const Pairs& pairs);
  int win_at_once() const;
  int reply_to(int cell);
  int listed_answer(int cell);
  bool attack_by(const Replies& replies, int cell_of_lemma);
  int planned_answer(int cell);
  int heaviest_block(int cell);
  int follow_up(int cell) const;
  int first_playable(const auto& is_wanted) const;
  int on_board(int cell_of_lemma) const;
  Cells on_board(Cells cells_of_lemma) const;

  const Strategies& strategies_;
  const Rules& rules_;
  const Strategies::Index& index_;
  char side_;
  Board board_;
  std::optional<int> move_;

  Kind kind_ = Kind::answers;
  const Lemma* lemma_ = nullptr;
  Cells image_;    // for each cell of the board, the lemma's that stands for it
  Needs needs_;    // of a pattern, in its own cells
  Cells partner_;  // or -1; a pair stays in force when its pattern is left
  const Attack* attack_ = nullptr;
  Cells cells_;  // as in Grounds
};

}  // namespace proof
