#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/fact.hpp"
#include "core/only_best.hpp"
#include "core/search/simulation.hpp"
#include "core/stopwatch.hpp"
#include "inarow/profile.hpp"

namespace inarow {

/// Thrown through a search that must end. It is not a score, and because it unwinds past every
/// store, a stopped search leaves nothing unproved in a table.
class Stopped : public std::exception {};

/// Thrown through a part of a search whose result has become needless.
class Cancelled : public std::exception {};

/// What all the threads that work on one question share: its limits and its totals.
class Job {
 public:
  static constexpr double kSecondsBetweenReports = 0.25;

  struct Limits {
    std::optional<double> seconds;
    const std::atomic<bool>* interrupt = nullptr;

    bool is_interrupted() const { return interrupt != nullptr && interrupt->load(); }
  };

  explicit Job(const Limits& limits = {std::nullopt, nullptr}) : limits_(limits) {}

  /// `report` is called now and then from a searching thread, by one thread at a time.
  void report_with(std::function<void()> report) { report_ = std::move(report); }

  /// `poll` is called now and then on the calling thread alone, for as long as that is searching.
  void poll_with(std::function<void()> poll) {
    poll_ = std::move(poll);
    polling_thread_ = this_worker();
  }

  /// `keep` hears of costly results on the way, from any of the searching threads at once.
  void pass_facts_to(std::function<void(const Fact&)> keep) { keep_ = std::move(keep); }

  /// For a search, once it has its answer about a position.
  template <class Game>
  void report_fact(const Game& game, const typename Game::Position& position, Score target,
                   bool reached, std::uint64_t nodes) const {
    if (keep_ && nodes >= Fact::kLeastNodes) {
      keep_({game.packed(position), Bounds::from_test(target, reached), nodes});
    }
  }
  void report_fact(const FamilyFact& fact, std::uint64_t nodes, std::uint64_t least_nodes) const {
    if (keep_) keep_({.nodes = nodes, .of_family = fact, .least_nodes = least_nodes});
  }

  /// A search's guess at the nodes that it still needs to answer yes, and no. Zeros if it has none.
  struct alignas(8) NodesLeft {
    float nodes_to_yes;
    float nodes_to_no;
  };
  NodesLeft nodes_left() const { return nodes_left_.load(std::memory_order_relaxed); }
  void set_nodes_left(NodesLeft nodes_left) {
    nodes_left_.store(nodes_left, std::memory_order_relaxed);
  }

  /// With more threads than cores, one that the others need must not wait a whole time slice.
  void take_turns(bool wanted) { takes_turns_ = wanted; }

  /// Whether searches should keep a profile.
  bool wants_profile() const { return !kHasOnlyBest && profile_.has_value(); }
  void keep_profile() { profile_.emplace(); }

  /// The result of `search`, or nothing if it needs more than about `nodes` more nodes.
  template <class Search>
  auto try_within(std::uint64_t nodes, const Search& search) -> std::optional<decltype(search())> {
    const std::uint64_t outer_limit = node_limit_;
    node_limit_ = std::min(outer_limit, this->nodes() + nodes);
    try {
      const auto result = search();
      node_limit_ = outer_limit;
      return result;
    } catch (const Cancelled&) {
      node_limit_ = outer_limit;
      check();
      return std::nullopt;
    }
  }

  /// The same for a search that has no result of its own.
  bool finishes_within(std::uint64_t nodes, const auto& search) {
    return try_within(nodes, [&] { return search(), true; }).has_value();
  }

  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  void add_nodes(std::uint64_t nodes) {
    nodes_.fetch_add(nodes, std::memory_order_relaxed);
    Simulation::charge(nodes);
  }
  double seconds() const { return clock_.seconds(); }

  bool is_interrupted() const { return limits_.is_interrupted(); }

  /// Throws Stopped past the time limit or on an interrupt, and Cancelled past the node limit.
  void check();

  /// For a search whose nodes may take a millisecond each, so that a thousand are too long to wait.
  /// Throws Stopped as `check` does, but even a limit of 0 leaves a moment for what is plain.
  void check_time() const {
    constexpr double kMoment = 0.002;
    if (is_interrupted()) throw Stopped();
    if (limits_.seconds && seconds() >= std::max(*limits_.seconds, kMoment)) throw Stopped();
  }

  /// Both require `wants_profile`. A span is what the calling thread has done since `begin`.
  void add_to_profile(std::span<const PlyProfile> plies);
  void add_span(double begin, std::uint64_t nodes);
  const std::optional<Profile>& profile() const { return profile_; }

 private:
  Limits limits_;
  bool takes_turns_ = false;
  Stopwatch clock_;
  std::uint64_t node_limit_ = std::numeric_limits<std::uint64_t>::max();
  std::atomic<std::uint64_t> nodes_{0};
  std::atomic<NodesLeft> nodes_left_{{0, 0}};

  std::function<void(const Fact&)> keep_;
  std::function<void()> report_;
  std::atomic<double> next_report_{kSecondsBetweenReports};
  std::function<void()> poll_;
  WorkerId polling_thread_ = 0;
  double next_poll_ = kSecondsBetweenReports;

  std::mutex mutex_;
  std::optional<Profile> profile_;
  std::vector<WorkerId> thread_ids_;
};

/// A part of a job that can be cancelled, together with every part inside it. It counts the nodes
/// of its statistics that have ended, on whichever thread.
class Scope {
 public:
  explicit Scope(const Scope* outer = nullptr) : outer_(outer) {}

  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  void add_nodes(std::uint64_t nodes) { nodes_.fetch_add(nodes, std::memory_order_relaxed); }

  void cancel() { cancelled_.store(true, std::memory_order_relaxed); }

  bool is_cancelled() const {
    for (const Scope* scope = this; scope != nullptr; scope = scope->outer_) {
      if (scope->cancelled_.load(std::memory_order_relaxed)) return true;
    }
    return false;
  }

 private:
  const Scope* outer_;
  std::atomic<std::uint64_t> nodes_{0};
  std::atomic<bool> cancelled_{false};
};

}  // namespace inarow
