#pragma once

#include <deque>
#include <map>

#include "engine/cluster/link.hpp"
#include "engine/cluster/message.hpp"
#include "engine/cluster/proof_top.hpp"
#include "engine/engine.hpp"
#include "engine/store/store.hpp"

namespace inarow::cluster {

/// Rank 0: it keeps the top of the proofs and the store, and searches nothing itself. A job only
/// ever proves a bound, so one that is lost or done twice does no harm.
class Coordinator {
 public:
  static constexpr std::uint64_t kUsualJobNodes = 1 << 16;

  /// A position whose score is wanted as far as it lies within the window.
  struct Task {
    Board board;
    Bounds window;
  };

  using NextTask = std::function<std::optional<Task>()>;
  using OnAnswer = std::function<void(const Board&, Score, std::uint64_t nodes)>;

  /// A job is split once it passes `job_nodes` for each of its worker's threads.
  Coordinator(Link& link, const Rules& rules, std::string_view algorithm,
              const std::shared_ptr<Store>& store, std::uint64_t job_nodes);

  /// Works on as many tasks at once as keep the workers busy, until `next` gives no more. Throws as
  /// `Job::check` and the store do, and LimitError if a worker fails.
  void solve_all(const NextTask& next, const OnAnswer& on_answer, Job& job);

  /// An engine whose every search is a task here. It must not outlive this.
  Engine engine();

 private:
  using Subproblem = ProofTop::Subproblem;
  class RemoteBackend;

  struct Worker {
    bool is_busy = false;
    Subproblem* subproblem = nullptr;  // none, if it has been cancelled
    std::uint64_t facts_sent = 0;
  };

  struct OpenTask {
    Task task;
    Bounds known;
    std::uint64_t nodes = 0;
  };

  int workers() const { return link_.ranks() - 1; }
  void advance(const OpenTask& open_task, const OnAnswer& on_answer);
  void on_settled(const Subproblem& subproblem, bool reached);
  bool give_out_a_job(int rank);
  void take_answer(const Link::Received& received, Job& job);
  void split(Subproblem& subproblem);
  void share(const Fact& fact);
  void cancel(int rank);
  void wait_for_all(Job& job);

  Link& link_;
  std::shared_ptr<Store> store_;
  std::uint64_t job_nodes_;
  Engine guide_;  // for bounds without search, and the order of moves
  std::optional<ProofTop> top_;
  std::map<const Subproblem*, OpenTask> open_tasks_;
  std::deque<OpenTask> between_steps_;
  std::vector<Worker> workers_;  // by rank
  int last_to_answer_ = 1;
  std::uint64_t total_nodes_ = 0;
  std::deque<Fact> recent_facts_;
  std::uint64_t facts_shared_ = 0;
};

/// However rank 0 ends, the workers must be told.
class WorkerShutdown {
 public:
  explicit WorkerShutdown(Link& link) : link_(link) {}
  WorkerShutdown(WorkerShutdown&&) = delete;
  ~WorkerShutdown() {
    for (int rank = 1; rank < link_.ranks(); ++rank) {
      link_.send(rank, Message{{Message::Kind::quit}}.encoded());
    }
  }

 private:
  Link& link_;
};

}  // namespace inarow::cluster
