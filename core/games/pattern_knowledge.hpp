#pragma once

#include "core/games/knowledge.hpp"
#include "core/pattern.hpp"

namespace inarow {

/// Without it, an answer is stored for its own position alone.
using Patterns = Technique<"patterns">;

/// What a game knows, as partition search asks for it. core/pattern.hpp defines the terms.
template <class K>
concept PatternKnowledge = Knowledge<K> &&
    requires(const K& knowledge, const typename K::Position& position,
             typename K::Children& children, Pattern& pattern,
             void (*visit)(int, typename K::Frame, const Pattern&)) {
  // How many words a pattern takes, alone and with its frame. They may share some: see
  // PatternTable.
  { K::kPatternWords } -> std::convertible_to<int>;
  { K::kEntryWords } -> std::convertible_to<int>;
  { knowledge.frame_of(position) } -> std::same_as<typename K::Frame>;
  { knowledge.frame_in(knowledge.frame_of(position)) } -> std::same_as<typename K::Frame>;
  // All that each side meets, which proves any answer that holds for the position itself.
  { position.mover_meets } -> std::convertible_to<Pattern>;
  { position.waiter_meets } -> std::convertible_to<Pattern>;
  // With a ruling, it also gives a pattern that proves it.
  { knowledge.expand(position, Score{}, children, pattern) } -> std::same_as<std::optional<Ruling>>;
  // Visits the index of each child, its frame, and all that the move to it meets.
  knowledge.preview_children(position, visit);
  // From a pattern that proves a child's no, one that proves its parent's yes.
  { knowledge.before_move(children, 0, pattern) } -> std::same_as<Pattern>;
  // What a no needs, beside a pattern for each child that proves its yes.
  { knowledge.against_other_moves(position) } -> std::same_as<Pattern>;
};

/// The pattern that is the prover's whole position.
[[gnu::always_inline]] inline PatternAnswer answer_for_only(const auto& position, bool reached) {
  return {reached ? position.mover_meets : position.waiter_meets, reached};
}

template <PatternKnowledge Game>
[[gnu::always_inline]] inline PatternQuestion<typename Game::Frame> question_of(
    const Game& game, const typename Game::Position& position, Score target) {
  return {game.frame_of(position), target, position.mover_meets, position.waiter_meets};
}

}  // namespace inarow
