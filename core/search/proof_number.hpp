#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "core/games/proof_game.hpp"
#include "core/search/job.hpp"

namespace inarow {

/// What the threads of one proof-number search share beside the table: how many of them are in each
/// position. It is only advice, so positions may share a count.
struct VirtualLosses {
  Scope scope;
  std::array<std::atomic<std::uint16_t>, 1 << 14> counts{};

  std::atomic<std::uint16_t>& in(std::uint64_t hash) { return counts[hash >> 50]; }
};

/// Depth-first proof-number search (Nagai's df-pn): it always works on the child that looks easiest
/// to settle in the mover's favour, and leaves a position once another looks easier.
///
/// It cannot loop, however little the table keeps. A position holds its children's numbers itself,
/// and a child comes back only settled or with a number that has grown to the limit that it was
/// given. So each step either raises the chosen child's `disproof` or ends the visit, and numbers
/// are bounded.
template <ProofGame Game, class Meter>
class ProofNumberSearch {
 public:
  using Position = typename Game::Position;
  using Table = typename Game::Table;
  using Record = typename Table::Record;

  /// Threads that search the same root with one table and one `virtual_losses` help each other.
  ProofNumberSearch(const Game& game, Table& table, Meter& meter,
                    VirtualLosses* virtual_losses = nullptr)
      : game_(game), table_(table), meter_(meter), virtual_losses_(virtual_losses) {}

  ProofAnswer solve(const Position& root) {
    history_ = {};
    Visit visit(root, nullptr);
    const bool succeeds = search(visit, {kInfinite, kInfinite}, std::nullopt).numbers.proof == 0;
    return {succeeds, visit.winner};
  }

  const typename Game::History& history() const { return history_; }

 private:
  using Node = typename Game::Node;
  static constexpr std::uint32_t kInfinite = ProofNumbers::kInfinite;
  static constexpr std::uint64_t kOne = Node::kOne;
  static constexpr std::uint64_t kNever = ~std::uint64_t{0} / 1024;
  static constexpr std::uint64_t kNodesBetweenGlances = 64;

  struct Visit {  // NOLINT(cppcoreguidelines-pro-type-member-init): `known` tells which are set
    Visit(const Position& at, Visit* from) : position(at), parent(from) {}

    const Position& position;
    Visit* parent;
    Node node;
    std::array<decltype(Record::note), Node::kMaxMoves> notes;
    Uint128 asked = 0;  // the children that were looked up
    Uint128 known = 0;  // and those that have a note
    int winner = -1;
    bool is_needless = false;  // another thread has settled this position or one above it
  };

  /// A node's numbers, and the child to search.
  struct Tally {
    ProofNumbers numbers;
    int best = -1;
    std::uint64_t runner_up = kNever;
  };

  static std::uint32_t finite(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(number, 1, kInfinite - 1));
  }

  /// Searches until the position is settled, or one of its numbers reaches its limit.
  Record search(Visit& visit, ProofNumbers limits, const std::optional<Record>& last) {
    meter_.visit(visit.position);
    if (virtual_losses_ != nullptr && meter_.nodes() >= next_glance_) glance_upwards(visit);
    Node& node = visit.node;
    const auto with_note = [&](ProofNumbers numbers) {
      return Record{numbers, game_.note(node, numbers)};
    };
    if (const auto ruling =
            game_.open(visit.position, last ? &last->note : nullptr, node, history_)) {
      if (ruling->rule != Ruling::kSearch) meter_.settled(visit.position, ruling->rule);
      return with_note(ProofNumbers::shown(ruling->reached));
    }
    look_up(visit, 0, std::min(node.size, node.looked_up));

    for (int tried = 0; visit.winner < 0;) {
      const Tally tally = add_up(visit, limits.proof);
      if (tally.numbers.is_settled() || tally.numbers.proof >= limits.proof ||
          tally.numbers.disproof >= limits.disproof || visit.is_needless) {
        return with_note(tally.numbers);
      }
      if ((visit.asked >> tally.best & 1) == 0) {
        look_up(visit, tally.best, tally.best + 1);
        continue;
      }
      const std::uint64_t nodes = search_child(visit, tally.best, limits_for(node, tally, limits));
      if (visit.winner >= 0) report_cut_off(visit, tried + 1);
      ++tried;
      if (virtual_losses_ != nullptr && nodes >= kNodesBetweenGlances) look_up(visit, 0, node.size);
    }
    return with_note(ProofNumbers::shown(true));
  }

  void report_cut_off(const Visit& visit, int moves_tried) {
    if constexpr (requires { &Game::nodes_of_failed_moves; }) {
      meter_.cut_off(visit.position, moves_tried,
                     game_.nodes_of_failed_moves(visit.node, visit.notes[visit.winner]));
    } else {
      meter_.cut_off(visit.position, moves_tried);
    }
  }

  /// Returns the nodes that it took.
  std::uint64_t search_child(Visit& visit, int index, ProofNumbers limits) {
    const Node& node = visit.node;
    const Position position = game_.child(node, index);
    const auto key = game_.key(position);
    std::optional<Record> last;
    if ((visit.known >> index & 1) != 0)
      last = {{node.proof[index], node.disproof[index]}, visit.notes[index]};

    const std::uint64_t nodes_before = meter_.nodes();
    Visit child(position, &visit);
    if (virtual_losses_ != nullptr)
      virtual_losses_->in(Table::hash(key)).fetch_add(1, std::memory_order_relaxed);
    const Record record = search(child, limits, last);
    if (virtual_losses_ != nullptr)
      virtual_losses_->in(Table::hash(key)).fetch_sub(1, std::memory_order_relaxed);
    const std::uint64_t nodes = meter_.nodes() - nodes_before;
    table_.store(key, record, nodes);
    learn(visit, index, record);
    if (child.is_needless) look_up(visit, index, index + 1);
    return nodes;
  }

  void look_up(Visit& visit, int first, int last) {
    const Node& node = visit.node;
    for (int index = first; index < last; ++index)
      table_.prefetch(game_.key(game_.child(node, index)));
    int hits = 0;
    for (int index = first; index < last && visit.winner < 0; ++index) {
      visit.asked |= bit<Uint128>(index);
      if (!node.is_open(index)) continue;
      auto record = table_.find(game_.key(game_.child(node, index)));
      if (!record) continue;
      ++hits;
      // Numbers from another thread must not undo this one's progress.
      if ((visit.known >> index & 1) != 0 && !record->numbers.is_settled()) {
        record->numbers.disproof = std::max(record->numbers.disproof, node.disproof[index]);
      }
      learn(visit, index, *record);
    }
    meter_.probed(visit.position, last - first, hits);
  }

  void learn(Visit& visit, int index, const Record& record) {
    visit.node.proof[index] = record.numbers.proof;
    visit.node.disproof[index] = record.numbers.disproof;
    visit.notes[index] = record.note;
    visit.known |= bit<Uint128>(index);
    if (record.numbers.is_settled()) game_.absorb(visit.node, index, record, history_);
    if (record.numbers.disproof == 0) visit.winner = index;
  }

  /// To succeed, the mover needs one child to fail. To fail, it needs them all to succeed.
  Tally add_up(const Visit& visit, std::uint32_t limit) const {
    const Node& node = visit.node;
    Tally tally;
    std::uint64_t least = kNever;
    std::uint64_t least_busy = kNever;
    std::uint64_t sum = 0;
    std::uint64_t most = 0;
    for (int index = 0; index < node.size; ++index) {
      std::uint64_t cost = node.is_open(index) ? cost_of(node, index) : kNever;
      sum += node.proof[index];
      most = std::max<std::uint64_t>(most, node.proof[index]);
      least = std::min(least, cost);
      if (virtual_losses_ != nullptr && cost < std::uint64_t{4} * limit) {
        const auto& threads = virtual_losses_->in(Table::hash(game_.key(game_.child(node, index))));
        cost += cost * node.virtual_loss * threads.load(std::memory_order_relaxed) / kOne;
      }
      tally.runner_up = std::min(tally.runner_up, std::max(least_busy, cost));
      tally.best = cost < least_busy ? index : tally.best;
      least_busy = std::min(least_busy, cost);
    }
    tally.numbers = {finite(least), finite(most + ((sum - most) * node.share + kOne - 1) / kOne)};
    if (tally.best < 0) tally.numbers = ProofNumbers::shown(false);
    return tally;
  }

  static std::uint64_t cost_of(const Node& node, int index) {
    return std::uint64_t{node.disproof[index]} * node.handicap[index] / kOne;
  }

  /// No number reaches an infinite limit, so a child that is given two must be settled.
  static ProofNumbers limits_for(const Node& node, const Tally& tally, ProofNumbers limits) {
    const int best = tally.best;
    const auto capped = [](std::uint64_t number) {
      return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kInfinite));
    };
    const auto own = [](std::uint32_t limit) { return limit == kInfinite ? kNever : limit; };
    const std::uint64_t ceiling =
        std::min(own(limits.proof), tally.runner_up * node.overshoot / kOne + 1);
    // A child that is chosen for being free may be past the ceiling already.
    const std::uint64_t disproof = std::max<std::uint64_t>(
        (ceiling * kOne + node.handicap[best] - 1) / node.handicap[best],
        cost_of(node, best) >= ceiling ? 2 * node.disproof[best] : node.disproof[best] + 1);
    return {capped(own(limits.disproof) - tally.numbers.disproof + node.proof[best]),
            capped(disproof)};
  }

  /// Ends the visits that other threads have made needless.
  void glance_upwards(Visit& visit) {
    next_glance_ = meter_.nodes() + kNodesBetweenGlances;
    if (virtual_losses_->scope.is_cancelled()) throw Cancelled();
    const Visit* highest = nullptr;
    for (const Visit* each = &visit; each->parent != nullptr; each = each->parent) {
      const auto record = table_.find(game_.key(each->position));
      if (record && record->numbers.is_settled()) highest = each;
    }
    if (highest == nullptr) return;
    for (Visit* each = &visit; each != highest->parent; each = each->parent)
      each->is_needless = true;
  }

  const Game& game_;
  Table& table_;
  Meter& meter_;
  VirtualLosses* virtual_losses_;
  std::uint64_t next_glance_ = kNodesBetweenGlances;
  typename Game::History history_;
};

}  // namespace inarow
