#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "core/search/job.hpp"

namespace inarow {

/// Touching the pages of a large table costs more than many a whole search, so work begins in a
/// small one, and moves to a larger each time that fills.
template <class Table>
class StagedTable {
 public:
  struct Growth {
    std::size_t first_bytes;
    std::size_t factor;
    std::uint64_t nodes_for_an_entry;  ///< How many a search takes to fill one.
  };

  /// `bytes` is for all the stages together. Each is made from its share and the `arguments`.
  StagedTable(std::size_t bytes, const Growth& growth, const auto&... arguments)
      : nodes_for_an_entry_(growth.nodes_for_an_entry) {
    for (std::size_t small = growth.first_bytes; small <= bytes / 8; small *= growth.factor) {
      tables_.emplace_back(small, arguments...);
      bytes -= small;
    }
    tables_.emplace_back(bytes, arguments...);
  }

  /// The result of `search_in(table)`, which is broken off and called again if it outgrows a stage.
  /// May be called from several threads at once.
  auto search(Job& job, const auto& search_in) {
    for (;;) {
      const std::size_t stage = stage_;
      const auto search = [&] { return search_in(tables_[stage]); };
      if (stage + 1 == tables_.size()) return search();
      const std::uint64_t room = tables_[stage].capacity() * nodes_for_an_entry_;
      if (const std::uint64_t used = nodes_; used < room) {
        const NodeTally tally{nodes_, job};
        if (const auto answer = job.try_within(room - used, search)) return *answer;
      }
      leave(stage, job);
    }
  }

  /// The one in use. What is stored there while another thread moves on may be lost.
  Table& current() { return tables_[stage_]; }

  /// Moves on to it at once.
  Table& largest() {
    while (stage_ + 1 < tables_.size()) leave(stage_, Job());
    return tables_.back();
  }

  std::size_t capacity() const { return tables_.back().capacity(); }

  double fill() const { return stage_ + 1 == tables_.size() ? tables_.back().fill() : 0; }

  /// Requires: no search is running.
  void clear() {
    for (std::size_t stage = 0; stage <= stage_; ++stage) tables_[stage].clear();
    stage_ = 0;
    nodes_ = 0;
  }

 private:
  /// Counts a search's nodes, however it ends.
  struct NodeTally {
    std::atomic<std::uint64_t>& total;
    const Job& job;
    std::uint64_t before = job.nodes();

    ~NodeTally() { total += job.nodes() - before; }
  };

  void leave(std::size_t stage, const Job& job) {
    const std::lock_guard lock(mutex_);
    if (stage_ != stage || stage + 1 == tables_.size()) return;
    tables_[stage + 1].take_from(tables_[stage], [&] { job.check_time(); });
    stage_ = stage + 1;
  }

  std::uint64_t nodes_for_an_entry_;
  std::deque<Table> tables_;
  std::mutex mutex_;
  std::atomic<std::size_t> stage_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;  // searched in the small tables
};

}  // namespace inarow
