#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <vector>

#include "core/search/move_queue.hpp"
#include "core/search/null_window.hpp"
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
template <Knowledge Game, class Meter>
class Abdada {
  using Search = NullWindowSearch<Game, Meter>;
  using Table = typename Search::Far::Table;
  using Position = typename Game::Position;

 public:
  static bool run(const Team<Game>& team, const Position& root, Score target) {
    BusyMarks busy;
    Scope scope;
    std::atomic<bool> verdict = false;
    run_with_helpers(team.threads - 1, scope, [&] {
      Meter meter(team.job, &scope);
      const typename Team<Game>::Near::Loan near(team.near);
      Search search(team.game, near.table(), &team.far, meter);
      verdict =
          Abdada(team.game, search, meter, busy).reaches(root, target, Guess::reached).value();
      scope.cancel();
    });
    return verdict;
  }

 private:
  Abdada(const Game& game, Search& search, Meter& meter, BusyMarks& busy)
      : game_(game), search_(search), meter_(meter), busy_(busy) {}

  /// Nothing, if another thread has answered a position further up this thread's path.
  std::optional<bool> reaches(const Position& position, Score target, Guess guess) {
    if (horizon(game_.empty_cells(position), target) <= Team<Game>::kLeastShared)
      return search_.reaches(position, target, guess);
    typename Search::template Node<typename Search::Far> node;
    if (const auto verdict = search_.open(position, target, guess, node)) return verdict;

    MoveQueue<Game::kMaxMoves> put_off;
    for (int tried = 0; node.untried > 0 || !put_off.empty();) {
      const bool may_wait = node.untried > 0 && (tried > 0 || guess == Guess::missed);
      const int index = node.untried > 0 ? node.take_best() : put_off.take_best();
      if (may_wait && busy_.has(node.slots[index].fingerprint())) {
        put_off.add(index, node.untried);
        continue;
      }
      const auto refuted =
          child_reaches(game_.child(position, node.children, index),
                        {node.slots[index], target.to_refute()}, guess_for_child(guess, tried + 1));
      if (!refuted) return std::nullopt;
      ++tried;
      if (!*refuted) {
        meter_.cut_off(position, tried);
        return true;
      }
    }
    return false;
  }

  static constexpr std::uint64_t kNodesBetweenLooks = 64;

  struct Question {
    typename Table::Slot slot;
    Score target;

    std::optional<bool> stored_answer() const {
      const Bounds stored = Table::find(slot);
      if (stored.lower < target && target <= stored.upper) return std::nullopt;
      return stored.lower >= target;
    }
  };

  /// The outermost position of the path that another thread has answered.
  struct Overtaken {
    std::size_t depth;
    bool reached;
  };

  std::optional<bool> child_reaches(const Position& child, const Question& question, Guess guess) {
    if (const auto answer = question.stored_answer()) return answer;
    if (is_overtaken()) return std::nullopt;

    const std::uint64_t nodes_before = meter_.nodes();
    busy_.add(question.slot.fingerprint());
    path_.push_back(question);
    std::optional<bool> reached = reaches(child, question.target, guess);
    path_.pop_back();
    if (reached) {
      Table::store(question.slot, Bounds::from_test(question.target, *reached),
                   meter_.nodes() - nodes_before);
    } else if (overtaken_.depth == path_.size()) {
      reached = overtaken_.reached;
    }
    busy_.remove(question.slot.fingerprint());
    return reached;
  }

  bool is_overtaken() {
    if (meter_.nodes() < next_look_) return false;
    next_look_ = meter_.nodes() + kNodesBetweenLooks;
    for (std::size_t depth = 0; depth < path_.size(); ++depth) {
      if (const auto answer = path_[depth].stored_answer()) {
        overtaken_ = {depth, *answer};
        return true;
      }
    }
    return false;
  }

  const Game& game_;
  Search& search_;
  Meter& meter_;
  BusyMarks& busy_;
  std::vector<Question> path_;
  Overtaken overtaken_{};
  std::uint64_t next_look_ = 0;
};

}  // namespace inarow
