#pragma once

#include <array>

#include "core/games/knowledge.hpp"
#include "core/table/local_table.hpp"
#include "core/table/table.hpp"

// The transposition tables as the null-window search uses them, on all the children of a node at
// once. An enhanced transposition cut-off is a child that is stored as falling short of its target,
// and so is a winning move. Looking for one also gives the node's picker the unsettled children.
namespace inarow {

struct InNoTable {
  static constexpr bool kHasKeys = false;
  struct Slots {};

  HWY_INLINE static bool enhanced_transposition_cut_off(auto& node, Score /*target*/) {
    for (int at = 0; node.children.fills(at); at += Lanes::kCount)
      node.picker.list(node.children, at, 0);
    node.untried = node.children.size;
    return false;
  }

  static void store(const auto&... /*result*/) {}
};

template <Knowledge Game>
struct InLocalTable {
  static constexpr bool kHasKeys = true;
  using Table = LocalTable<sizeof(typename Game::Key) / 8>;
  using Slots = Lanes::Array<Game::kMaxMoves>;

  Table* table;

  HWY_INLINE bool enhanced_transposition_cut_off(auto& node, Score target) const {
    const auto& children = node.children;
    Lanes winners = 0;
    node.untried = 0;
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      const auto answers = table->find(children.keys, at, target);
      node.slots.store(at, answers.places);
      node.untried += node.picker.list(children, at, answers.reach | answers.fall_short);
      winners = winners | (answers.fall_short & less(Lanes::counting_from(at), children.size));
    }
    return empty_lanes(winners) != (1U << Lanes::kCount) - 1;
  }

  HWY_INLINE void store(const auto& node, int index, Score target, bool reached,
                        std::uint64_t /*nodes*/) const {
    table->store(node.slots[index], node.children.keys, index, target, reached);
  }
};

template <Knowledge Game>
struct InSharedTable {
  static constexpr bool kHasKeys = true;
  using Table = TableFor<typename Game::Key>;
  using Slots = std::array<typename Table::Slot, Game::kMaxMoves>;

  Table* table;

  HWY_INLINE void locate(auto& node, bool prefetches) const {
    for (int index = 0; index < node.children.size; ++index) {
      node.slots[index] = table->slot_of(node.children.key(index));
      if (prefetches) Table::prefetch(node.slots[index]);
    }
  }

  HWY_INLINE bool enhanced_transposition_cut_off(auto& node, Score target) const {
    const auto& children = node.children;
    bool has_winner = false;
    node.untried = 0;
    for (int at = 0; children.fills(at); at += Lanes::kCount) {
      std::uint64_t settled = 0;
      for (int index = at; index < std::min(children.size, at + Lanes::kCount); ++index) {
        const Bounds stored = Table::find(node.slots[index]);
        has_winner |= stored.upper < target;
        settled |= static_cast<std::uint64_t>(stored.upper < target || stored.lower >= target)
                   << (index - at);
      }
      node.untried += node.picker.list(children, at, Lanes::chosen_by(settled));
    }
    return has_winner;
  }

  static void store(const auto& node, int index, Score target, bool reached, std::uint64_t nodes) {
    Table::store(node.slots[index], Bounds::from_test(target, reached), nodes);
  }
};

}  // namespace inarow
