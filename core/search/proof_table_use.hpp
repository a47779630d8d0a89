#pragma once

#include <optional>

#include "core/search/proof_visit.hpp"

namespace inarow {

/// How the proof-number search reads and writes its transposition table.
template <ProofGame Game, class Stats>
class ProofTableUse {
 public:
  using Table = typename Game::Table;
  using Record = typename Table::Record;
  using Position = typename Game::Position;
  using Visit = ProofVisit<Game>;

  ProofTableUse(const Game& game, Table& table, Stats& stats, typename Game::History& history)
      : game_(game), table_(table), stats_(stats), history_(history) {}

  const Game& game() const { return game_; }

  /// GCC drops a call that only prefetches, unless it is inlined at once.
  [[gnu::always_inline]] void prefetch(const typename Table::Key& key) const {
    table_.prefetch_entries(key);
  }

  std::optional<Record> find(const Position& position) const {
    return table_.find(game_.key(position));
  }

  /// Tells the visit what the table knows of its children from `first` up to `last`.
  void look_up(Visit& visit, int first, int last) {
    const auto& node = visit.node;
    for (int index = first; index < last; ++index)
      table_.prefetch(game_.key(game_.child(node, index)));
    int hits = 0;
    for (int index = first; index < last && visit.winning_child < 0; ++index) {
      visit.looked_up |= bit<typename Visit::Children>(index);
      if (!node.is_open(index)) continue;
      auto record = find(game_.child(node, index));
      if (!record) continue;
      ++hits;
      // A lower number is usually progress made elsewhere, but it may undo this visit's for ever.
      const bool is_setback = visit.is_known(index) && !record->numbers.is_settled() &&
                              record->numbers.disproof < node.disproof[index];
      if (is_setback && ++visit.setbacks > kMostSetbacks)
        record->numbers.disproof = node.disproof[index];
      learn(visit, index, *record);
    }
    stats_.probed(visit.position, last - first, hits);
  }

  /// Tells the visit, and the game, what is known of one child.
  void learn(Visit& visit, int index, const Record& record) {
    visit.node.proof[index] = record.numbers.proof;
    visit.node.disproof[index] = record.numbers.disproof;
    visit.payloads[index] = record.payload;
    visit.known |= bit<typename Visit::Children>(index);
    if (record.numbers.is_settled()) game_.absorb(visit.node, index, record, history_);
    if (record.numbers.disproof == 0) visit.winning_child = index;
  }

  /// Keeps how a visit ended. A costly result is also reported, for a store.
  void store(const Position& position, const typename Table::Key& key, const Record& record,
             std::uint64_t nodes) {
    [[maybe_unused]] const std::uint64_t nodes_of_all_visits = table_.store(key, record, nodes);
    if constexpr (ProvesFacts<Game>) {
      if (nodes_of_all_visits < Game::kLeastFactNodes || !record.numbers.is_settled()) return;
      if (const auto fact = game_.fact_of(position, record))
        stats_.proved(*fact, nodes_of_all_visits, Game::kLeastFactNodes);
    }
  }

  /// Keeps how a visit stands that has not ended.
  void store_unfinished(const Position& position, const Record& record) {
    table_.store(game_.key(position), record, 1);
  }

 private:
  static constexpr std::uint64_t kMostSetbacks = 1024;

  const Game& game_;
  Table& table_;
  Stats& stats_;
  typename Game::History& history_;
};

}  // namespace inarow
