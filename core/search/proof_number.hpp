#pragma once

#include <optional>

#include "core/search/proof_visit.hpp"
#include "core/search/virtual_losses.hpp"

namespace inarow {

/// Depth-first proof-number search (Nagai's df-pn): it always works on the child that looks easiest
/// to settle in the mover's favour, and leaves a position once another looks easier.
///
/// It cannot loop, however little the table keeps. A position holds its children's numbers itself,
/// and a child comes back only settled or with a number that has grown to the limit that it was
/// given. So each step either raises the chosen child's `disproof` or ends the visit, and numbers
/// are bounded. Other threads may lower one, but only so many times in a visit.
template <ProofGame Game, class Stats>
class ProofNumberSearch {
 public:
  using Position = typename Game::Position;
  using Table = typename Game::Table;
  using Record = typename Table::Record;

  /// Threads that search the same root with one table and one `virtual_losses` help each other.
  ProofNumberSearch(const Game& game, Table& table, Stats& stats,
                    VirtualLosses* virtual_losses = nullptr)
      : game_(game), table_(table), stats_(stats), virtual_losses_(virtual_losses) {}

  ProofAnswer solve(const Position& root) {
    history_ = {};
    Visit visit(root, nullptr, {Visit::kInfinite, Visit::kInfinite});
    last_root_ = search(visit, std::nullopt);
    return {last_root_.numbers.proof == 0, visit.winner};
  }

  /// Of the root that was last solved.
  const auto& payload() const { return last_root_.payload; }

  const typename Game::History& history() const { return history_; }

 private:
  using Visit = ProofVisit<Game>;
  using Node = typename Game::Node;
  static constexpr std::uint64_t kNodesBetweenGlances = 64;
  static constexpr std::uint64_t kNodesBetweenCatchUps = 1024;
  static constexpr std::uint64_t kMostSetbacks = 1024;

  Record search(Visit& visit, const std::optional<Record>& last) {
    stats_.visit(visit.position);
    stats_.job().check_time();
    if (stats_.nodes() >= next_catch_up_) catch_up(visit);
    if (virtual_losses_ != nullptr && stats_.nodes() >= next_glance_) glance_upwards(visit);
    Node& node = visit.node;
    if (const auto ruling =
            game_.open(visit.position, last ? &last->payload : nullptr, node, history_)) {
      if (ruling->rule != Ruling::kSearch) stats_.settled(visit.position, ruling->rule);
      return record_of(visit, ProofNumbers::shown(ruling->reached));
    }
    look_up(visit, 0, std::min(node.size, node.looked_up));
    if (virtual_losses_ != nullptr)
      node.overshoot = Node::kOne + virtual_losses_->margin(node.overshoot - Node::kOne);

    for (int tried = 0;;) {
      const ProofNumbers numbers = visit.numbers();
      if (visit.is_over(numbers) || visit.is_needless) return record_of(visit, numbers);
      const auto choice = choose(visit, numbers);
      if (!visit.is_asked(choice.best)) {
        look_up(visit, choice.best, choice.best + 1);
        continue;
      }
      const std::uint64_t nodes =
          search_child(visit, choice.best, visit.limits_for(choice, numbers));
      if (visit.winner == choice.best && !visit.is_needless) report_cut_off(visit, tried + 1);
      ++tried;
      if (virtual_losses_ != nullptr && nodes >= kNodesBetweenGlances) look_up(visit, 0, node.size);
    }
  }

  Record record_of(Visit& visit, ProofNumbers numbers) const {
    if constexpr (requires { &Game::pool; }) {
      if (virtual_losses_ != nullptr)
        game_.pool(visit.node, table_.find(game_.key(visit.position)).value_or(Record{}).payload);
    }
    return {numbers, game_.payload(visit.node, numbers)};
  }

  typename Visit::Choice choose(Visit& visit, ProofNumbers numbers) const {
    if (virtual_losses_ == nullptr)
      return visit.choose([](int /*index*/, std::uint64_t cost) { return cost; });
    visit.guess_type(numbers);
    return visit.choose([&](int index, std::uint64_t cost) {
      // One that is far past the limit is not worth a key.
      if (cost >= std::uint64_t{4} * visit.limits.proof) return cost;
      const std::uint64_t hash = Table::hash(game_.key(game_.child(visit.node, index)));
      return virtual_losses_->with_losses(cost, hash, visit.needs_every_move);
    });
  }

  void report_cut_off(const Visit& visit, int moves_tried) {
    if constexpr (requires { &Game::nodes_of_failed_moves; }) {
      stats_.cut_off(visit.position, moves_tried,
                     game_.nodes_of_failed_moves(visit.node, visit.payloads[visit.winner]));
    } else {
      stats_.cut_off(visit.position, moves_tried);
    }
  }

  /// Returns the nodes that it took.
  std::uint64_t search_child(Visit& visit, int index, ProofNumbers limits) {
    const Node& node = visit.node;
    const Position position = game_.child(node, index);
    const auto key = game_.key(position);
    table_.prefetch_entries(key);
    std::optional<Record> last;
    if (visit.is_known(index))
      last = {{node.proof[index], node.disproof[index]}, visit.payloads[index]};

    const std::uint64_t nodes_before = stats_.nodes();
    Visit child(position, &visit, limits);
    visit.entered = index;
    if (virtual_losses_ != nullptr) virtual_losses_->enter(Table::hash(key));
    const Record record = search(child, last);
    if (virtual_losses_ != nullptr) virtual_losses_->leave(Table::hash(key));
    const std::uint64_t nodes = stats_.nodes() - nodes_before;
    [[maybe_unused]] const std::uint64_t work = table_.store(key, record, nodes);
    if constexpr (requires { &Game::result_of; }) {
      const bool is_dear = work >= Fact::kLeastAttackNodes && record.numbers.is_settled();
      if (const auto result = is_dear ? game_.result_of(position, record) : std::nullopt)
        stats_.proved(*result, work);
    }
    if (visit.needs_entered()) learn(visit, index, record);
    if (child.is_needless) look_up(visit, index, index + 1);
    return nodes;
  }

  void look_up(Visit& visit, int first, int last) {
    const Node& node = visit.node;
    for (int index = first; index < last; ++index)
      table_.prefetch(game_.key(game_.child(node, index)));
    int hits = 0;
    for (int index = first; index < last && visit.winner < 0; ++index) {
      visit.asked |= bit<typename Visit::Children>(index);
      if (!node.is_open(index)) continue;
      auto record = table_.find(game_.key(game_.child(node, index)));
      if (!record) continue;
      ++hits;
      // A lower number is usually another thread's progress, but it may undo this one's.
      if (visit.is_known(index) && !record->numbers.is_settled() &&
          record->numbers.disproof < node.disproof[index] && ++visit.setbacks > kMostSetbacks) {
        record->numbers.disproof = node.disproof[index];
      }
      learn(visit, index, *record);
    }
    stats_.probed(visit.position, last - first, hits);
  }

  void learn(Visit& visit, int index, const Record& record) {
    visit.node.proof[index] = record.numbers.proof;
    visit.node.disproof[index] = record.numbers.disproof;
    visit.payloads[index] = record.payload;
    visit.known |= bit<typename Visit::Children>(index);
    if (record.numbers.is_settled()) game_.absorb(visit.node, index, record, history_);
    if (record.numbers.disproof == 0) visit.winner = index;
  }

  /// Brings the numbers of the positions above up to date, which otherwise waits for the return to
  /// them. The root's tell how much is left to do.
  [[gnu::noinline]] void catch_up(Visit& visit) {
    next_catch_up_ = stats_.nodes() + kNodesBetweenCatchUps;
    for (Visit* each = visit.parent; each != nullptr; each = each->parent) {
      if (virtual_losses_ != nullptr && !confer(*each, visit)) continue;
      const ProofNumbers numbers = each->numbers();
      if (Visit* const above = each->parent) {
        above->node.proof[above->entered] = numbers.proof;
        above->node.disproof[above->entered] = numbers.disproof;
      } else if constexpr (requires { Game::kNodesInANumber; }) {
        stats_.job().set_nodes_left(
            {Game::kNodesInANumber * numbers.proof, Game::kNodesInANumber * numbers.disproof});
      }
    }
  }

  /// Trades numbers with the other threads, whose work may take a visit past its limits long before
  /// this thread's would. False if the visits below are needless, and the numbers are left alone.
  bool confer(Visit& visit, Visit& deepest) {
    Simulation::charge(visit.node.size / 4);
    look_up(visit, 0, visit.entered);
    look_up(visit, visit.entered + 1, visit.node.size);
    if (!visit.needs_entered()) {
      abandon(deepest, &visit);
      return false;
    }
    const ProofNumbers numbers = visit.numbers();
    if (visit.is_over(numbers)) abandon(deepest, visit.parent);
    if (visit.parent == nullptr) return true;
    table_.store(game_.key(visit.position), record_of(visit, numbers), 1);
    return visit.parent->needs_entered();
  }

  /// Ends the visits to positions that other threads have settled.
  void glance_upwards(Visit& visit) {
    next_glance_ = stats_.nodes() + kNodesBetweenGlances;
    if (virtual_losses_->scope.is_cancelled()) throw Cancelled();
    for (const Visit* each = &visit; each->parent != nullptr; each = each->parent) {
      const auto record = table_.find(game_.key(each->position));
      if (record && record->numbers.is_settled()) abandon(visit, each->parent);
    }
  }

  static void abandon(Visit& deepest, const Visit* kept) {
    for (Visit* each = &deepest; each != kept; each = each->parent) each->is_needless = true;
  }

  const Game& game_;
  Table& table_;
  Stats& stats_;
  VirtualLosses* virtual_losses_;
  std::uint64_t next_glance_ = kNodesBetweenGlances;
  std::uint64_t next_catch_up_ = kNodesBetweenCatchUps;
  typename Game::History history_;
  Record last_root_{};
};

}  // namespace inarow
