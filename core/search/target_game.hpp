#pragma once

#include <array>
#include <bit>

#include "core/games/knowledge.hpp"
#include "core/games/proof_game.hpp"
#include "core/search/move_list.hpp"

namespace inarow {

/// What the null-window search knows of a game, offered to the proof-number search: the side to
/// move succeeds if it reaches a target.
template <Knowledge Game>
class TargetGame {
  static constexpr std::size_t kWords = sizeof(typename Game::Key) / 8;

 public:
  using Table = ProofTable<kWords, std::uint64_t>;
  using History = typename Game::History;

  /// Requires: the board is open. A root is never looked up, and needs no key.
  struct Position {
    typename Game::Position board;
    Score target;
    typename Game::Key key{};

    int stones() const { return board.stones(); }
  };

  struct Node : ProofChildren<Game::kMaxMoves> {
    const Position* position;
    typename Game::Children children;
    std::array<int, Game::kMaxMoves> order;
  };

  explicit TargetGame(Game game) : game_(std::move(game)) {}

  const Game& knowledge() const { return game_; }

  static typename Table::Key key(const Position& position) {
    return {std::bit_cast<std::array<std::uint64_t, kWords>>(position.key),
            static_cast<std::uint32_t>((position.target.value + Score::infinity().value))};
  }

  [[gnu::noinline]] std::optional<Ruling> open(const Position& position,
                                               const std::uint64_t* /*payload*/, Node& node,
                                               History& history) const {
    auto& children = node.children;
    if (const auto ruling = game_.expand(position.board, position.target, children)) return ruling;
    game_.identify(position.board, children, true);
    game_.rank(position.board, position.target, children, NodeType::cut, history);
    node.position = &position;
    node.size = children.size;
    node.order = best_first(children);
    for (int place = 0; place < node.size; ++place) {
      node.proof[place] = node.disproof[place] = Node::kOne;
      node.handicap[place] = Node::kOne * (place + 1);
    }
    node.share = Node::kOne / 2;
    return std::nullopt;
  }

  Position child(const Node& node, int place) const {
    return {game_.child(node.position->board, node.children, node.order[place]),
            node.position->target.to_refute(), node.children.key(node.order[place])};
  }

  void absorb(Node& node, int place, const typename Table::Record& record, History& history) const {
    game_.learn(node.position->board, node.children, node.order[place],
                record.numbers.disproof == 0, history);
  }

  static std::uint64_t payload(const Node& /*node*/, ProofNumbers /*numbers*/) { return 0; }

 private:
  Game game_;
};

}  // namespace inarow
