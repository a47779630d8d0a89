#pragma once

#include <deque>
#include <map>

#include "cluster/link.hpp"
#include "cluster/message.hpp"
#include "cluster/proof_top.hpp"
#include "engine/backend.hpp"
#include "engine/store/store.hpp"

namespace inarow::cluster {

/// Rank 0: it keeps the top of the proofs and the store, and searches nothing itself. A job only
/// ever proves a bound, so one that is lost or done twice does no harm.
class Coordinator {
 public:
  static constexpr std::uint64_t kUsualJobNodes = 1 << 22;

  /// A position whose score is wanted as far as it lies within the window.
  struct Goal {
    Board board;
    Bounds window;
  };

  using NextGoal = std::function<std::optional<Goal>()>;
  using OnAnswer = std::function<void(const Board&, Score, std::uint64_t nodes)>;

  /// A job is split once it passes `job_nodes` for each of its worker's threads.
  Coordinator(Link& link, const Rules& rules, Algorithm algorithm, Store& store,
              std::uint64_t job_nodes);

  /// Works on as many goals at once as keep the workers busy, until `next` gives no more. Throws as
  /// `Job::check` and the store do, and LimitError if a worker fails.
  void pursue(const NextGoal& next, const OnAnswer& on_answer, Job& job);

  /// A solver whose every search is a goal here. It must not outlive this.
  Solver solver();

 private:
  using Question = ProofTop::Question;

  struct Worker {
    bool is_busy = false;
    Question* question = nullptr;  // none, if it has been cancelled
    std::uint64_t facts_sent = 0;
  };

  struct Pursuit {
    Goal goal;
    Bounds known;
    std::uint64_t nodes = 0;
  };

  int workers() const { return link_.ranks() - 1; }
  Bounds known_of(const Board& board);
  void advance(const Pursuit& pursuit, const OnAnswer& on_answer);
  void note_settled(const Question& question, bool reached);
  bool give_out_a_job(int rank);
  void take_answer(const Link::Parcel& parcel, Job& job);
  void split(Question& question);
  void share(const Fact& fact);
  void cancel(int rank);
  void wait_for_all(Job& job);

  Link& link_;
  Store& store_;
  std::uint64_t job_nodes_;
  Solver guide_;  // for bounds without search, and the order of moves
  Backend& knowledge_ = *SolverParts::of(guide_).backend;
  std::optional<ProofTop> top_;
  std::map<const Question*, Pursuit> pursuits_;
  std::deque<Pursuit> between_questions_;
  std::vector<Worker> workers_;  // by rank
  int last_to_answer_ = 1;
  std::uint64_t total_nodes_ = 0;
  std::deque<Fact> recent_facts_;
  std::uint64_t facts_shared_ = 0;
};

/// However rank 0 ends, the workers must be told.
class Dismissal {
 public:
  explicit Dismissal(Link& link) : link_(link) {}
  Dismissal(const Dismissal&) = delete;
  Dismissal& operator=(const Dismissal&) = delete;
  ~Dismissal() {
    for (int rank = 1; rank < link_.ranks(); ++rank) {
      link_.send(rank, Message{{Message::Kind::quit}}.encoded());
    }
  }

 private:
  Link& link_;
};

}  // namespace inarow::cluster
