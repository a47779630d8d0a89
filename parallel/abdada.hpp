#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "core/search/move_queue.hpp"
#include "parallel/helpers.hpp"
#include "parallel/team.hpp"

namespace inarow {

/// The positions that some thread is searching now. It is only advice: a lost or a false mark
/// changes who searches what, and never an answer.
class BusyMarks {
 public:
  bool has(std::uint64_t print) const { return mark_of(print).load(kOrder) == print; }
  void add(std::uint64_t print) { mark_of(print).store(print, kOrder); }
  void remove(std::uint64_t print) {
    if (has(print)) mark_of(print).store(0, kOrder);
  }

 private:
  static constexpr int kBits = 12;
  static constexpr auto kOrder = std::memory_order_relaxed;

  std::atomic<std::uint64_t>& mark_of(std::uint64_t print) const {
    return marks_[print >> (64 - kBits)];
  }

  mutable std::array<std::atomic<std::uint64_t>, 1 << kBits> marks_{};
};

/// One thread's part in the schedule known as simplified ABDADA. All threads search the same root
/// and share results through the table. Where a position's first move is expected to settle it,
/// they all enter that move. Any other move that a thread is already in is put off to the end, by
/// when its result is usually stored.
template <Knowledge Game, class Stats>
class Abdada {
  using Table = typename InSharedTable<Game>::Table;
  using Position = typename Game::Position;

 public:
  static bool run(const Team<Game>& team, const Position& root, Score target) {
    BusyMarks busy;
    Scope scope;
    std::atomic<bool> verdict = false;
    run_with_helpers(team.threads - 1, scope, [&] {
      Stats stats(team.job, &scope);
      typename Game::History history;
      Path path{target};
      verdict = team.with_search(history, stats, [&](auto& search) {
        return search.reaches(root, target, NodeType::cut, Abdada(busy, path));
      });
      scope.cancel();
    });
    return verdict;
  }

  static bool shares(const Position& /*position*/) { return true; }

  int find_cut_off(auto& search, auto& node, NodeType expected, const auto& cuts_off) const {
    MoveQueue<Game::kMaxMoves> put_off;
    for (int place = 1; !node.empty() || !put_off.empty();) {
      const bool may_wait = !node.empty() && (place > 1 || expected == NodeType::all);
      const int index = node.empty() ? put_off.take_best() : node.take_best();
      if (may_wait && busy_.has(node.slots[index].fingerprint())) {
        put_off.add(index, node.size());
        continue;
      }
      const auto search_it = [&] { return cuts_off(search, index, place); };
      if (enter(node.slots[index], search.stats().nodes(), search_it)) return place;
      ++place;
    }
    return 0;
  }

 private:
  /// The positions that this thread is in, from a child of the root on.
  struct Path {
    Score root_target;
    std::vector<typename Table::Slot> slots{};
    std::uint64_t next_look = 0;
  };

  /// Thrown up to the position of the path that another thread has answered.
  struct Overtaken {
    std::size_t depth;
    bool reached;
  };

  Abdada(BusyMarks& busy, Path& path) : busy_(busy), path_(path) {}

  /// Whether the move to a child cuts off, by the table or by `search_it`.
  bool enter(const typename Table::Slot& slot, std::uint64_t nodes, const auto& search_it) const {
    constexpr std::uint64_t kNodesBetweenLooks = 64;
    const std::size_t depth = path_.slots.size();
    const auto leave = [&] {
      path_.slots.resize(depth);
      busy_.remove(slot.fingerprint());
    };
    path_.slots.push_back(slot);
    try {
      const bool looks_up = nodes >= path_.next_look;
      if (looks_up) path_.next_look = nodes + kNodesBetweenLooks;
      for (std::size_t each = looks_up ? 0 : depth; each <= depth; ++each) {
        const Score target = each % 2 == 0 ? path_.root_target.to_refute() : path_.root_target;
        if (const auto reached = Table::find(path_.slots[each]).reach(target))
          throw Overtaken{each, *reached};
      }
      busy_.add(slot.fingerprint());
      const bool cuts_off = search_it();
      leave();
      return cuts_off;
    } catch (const Overtaken& overtaken) {
      leave();
      if (overtaken.depth != depth) throw;
      return !overtaken.reached;
    }
  }

  BusyMarks& busy_;
  Path& path_;
};

}  // namespace inarow
