#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "core/search/job.hpp"
#include "inarow/profile.hpp"

namespace inarow {

/// What a search tells about its work. Each thread has its own. This one counts nodes and stops
/// the search when its job or scope says so; its other hooks compile to nothing.
class NodeCounter {
 public:
  explicit NodeCounter(Job& job, Scope* scope = nullptr) : job_(job), scope_(scope) {}
  NodeCounter(NodeCounter&&) = delete;
  ~NodeCounter() {
    job_.add_nodes(nodes_ - reported_);
    if (scope_ != nullptr) scope_->add_nodes(nodes());
  }

  Job& job() const { return job_; }
  Scope* scope() const { return scope_; }

  /// Its own, and those of the helpers that it has waited for.
  std::uint64_t nodes() const { return nodes_ + helpers_nodes_; }

  /// Around a wait for helpers, who have statistics of their own.
  static void pause() {}
  void resume(const Scope& helpers) { helpers_nodes_ += helpers.nodes(); }

  /// The result of `search`, or nothing if it takes this thread so many nodes.
  auto try_within(std::uint64_t nodes, const auto& search) -> std::optional<decltype(search())> {
    const std::uint64_t outer_limit = std::exchange(limit_, std::min(limit_, nodes_ + nodes));
    next_check_ = std::min(next_check_, limit_);
    std::optional<decltype(search())> result;
    try {
      result = search();
    } catch (const OverBudget&) {
      if (nodes_ >= outer_limit) throw;
    }
    limit_ = outer_limit;
    return result;
  }

  void visit(const auto& /*position*/) {
    if (++nodes_ >= next_check_) [[unlikely]] {
      check();
    }
  }

  void proved(const auto&... result) const { job_.report_fact(result...); }

  /// The first touch of a large table's page can take milliseconds, so a thousand nodes can be
  /// long.
  void probed(const auto& /*position*/, int /*probes*/, int /*hits*/) {
    if (job_.is_interrupted()) [[unlikely]] {
      job_.check();
    }
  }

  void settled(const auto& /*position*/, const char* /*rule*/) {}
  void cut_off(const auto& /*position*/, auto... /*counts*/) {}
  static void window(auto /*alpha*/, auto /*beta*/) {}
  static auto result(auto value) { return value; }

 private:
  static std::uint64_t nodes_between_checks() {
    return Simulation::current != nullptr ? Simulation::kNodesInATurn : 1024;
  }

  class OverBudget : public std::exception {};

  [[gnu::noinline]] void check() {
    job_.add_nodes(nodes_ - std::exchange(reported_, nodes_));
    next_check_ = std::min(nodes_ + nodes_between_checks(), limit_);
    job_.check();
    if (scope_ != nullptr && scope_->is_cancelled()) throw Cancelled();
    if (nodes_ >= limit_) throw OverBudget();
  }

  Job& job_;
  Scope* scope_;
  std::uint64_t nodes_ = 0;
  std::uint64_t helpers_nodes_ = 0;
  std::uint64_t reported_ = 0;  // to the job
  std::uint64_t next_check_ = nodes_between_checks();
  std::uint64_t limit_ = std::numeric_limits<std::uint64_t>::max();
};

/// Also keeps statistics for each ply, and adds them to the job's profile at its end.
class ProfileStats : public NodeCounter {
 public:
  using NodeCounter::NodeCounter;
  ProfileStats(ProfileStats&&) = delete;
  ~ProfileStats() {
    pause();
    job().add_to_profile(plies_);
  }

  void pause() { job().add_span(begin_, std::exchange(nodes_in_span_, 0)); }
  void resume(const Scope& helpers) {
    NodeCounter::resume(helpers);
    begin_ = job().seconds();
  }

  void visit(const auto& position) {
    ++plies_[position.stones()].nodes;
    ++nodes_in_span_;
    entered_at_[position.stones()] = nodes();
    NodeCounter::visit(position);
  }

  void probed(const auto& position, int probes, int hits) {
    plies_[position.stones()].probes += probes;
    plies_[position.stones()].hits += hits;
    NodeCounter::probed(position, probes, hits);
  }

  void settled(const auto& position, const char* rule) {
    ++plies_[position.stones()].settled[rule];
  }

  /// The move that cut off is the last that this thread has entered.
  void cut_off(const auto& position, int moves_tried) {
    const std::uint64_t first_move = entered_at_[position.stones()] + 1;
    cut_off(position, moves_tried,
            std::max(first_move, entered_at_[position.stones() + 1]) - first_move);
  }

  void cut_off(const auto& position, int moves_tried, std::uint64_t failed_move_nodes) {
    PlyProfile& ply = plies_[position.stones()];
    ++ply.cut_offs;
    ply.first_move_cut_offs += moves_tried == 1 ? 1 : 0;
    ply.failed_move_nodes += failed_move_nodes;
  }

 private:
  double begin_ = job().seconds();
  std::uint64_t nodes_in_span_ = 0;
  std::array<std::uint64_t, Rules::kMaxCells + 2> entered_at_{};  // the count of nodes, by ply
  std::vector<PlyProfile> plies_ = std::vector<PlyProfile>(Rules::kMaxCells + 1);
};

}  // namespace inarow
