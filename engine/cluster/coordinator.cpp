#include "engine/cluster/coordinator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inarow::cluster {
namespace {

using Kind = Message::Kind;

/// With each job, a worker gets what the others have found since its last, but no more than this.
constexpr std::size_t kMostSharedFacts = 1 << 14;

/// A subproblem is split untried unless it is expected to fit a job so many times over.
constexpr float kHeadroom = 12;

/// For a search that has no guide: about half of all positions reach their target, and those mostly
/// by their first move. Their size is found by trying.
std::vector<std::pair<Move, Estimate>> guesses_by_order(const std::vector<Move>& moves) {
  std::vector<std::pair<Move, Estimate>> guesses;
  for (const Move move : moves) {
    const auto place = static_cast<float>(guesses.size() + 1);
    guesses.emplace_back(move, Estimate{.odds = -2.5F * std::log2(place)});
  }
  return guesses;
}

}  // namespace

class Coordinator::RemoteBackend final : public Backend {
 public:
  explicit RemoteBackend(Coordinator& coordinator) : coordinator_(coordinator) {}

  Bounds bounds(const Board& board) const override { return coordinator_.guide_.bounds(board); }

  Score next_target(Bounds known, int empty_cells) const override {
    return coordinator_.guide_.next_target(known, empty_cells);
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    std::optional<Task> task({board, window});
    Score answer;
    coordinator_.solve_all([&] { return std::exchange(task, std::nullopt); },
                           [&](const Board&, Score score, std::uint64_t) { answer = score; }, job);
    return answer;
  }

  // The tables are the workers'.
  double table_fill() const override { return 0; }
  void clear() override {}

 private:
  Coordinator& coordinator_;
};

Coordinator::Coordinator(Link& link, const Rules& rules, std::string_view algorithm,
                         const std::shared_ptr<Store>& store, std::uint64_t job_nodes)
    : link_(link),
      store_(store),
      job_nodes_(job_nodes),
      guide_(rules, {algorithm, 1, std::size_t{1} << 20}, store),
      workers_(link.ranks()) {
  if (guide_.resumable() == nullptr) return;
  store->recall(kMostSharedFacts, [&](const Fact& fact) { share(fact); });
}

Engine Coordinator::engine() {
  const auto remote = [this](const Setup&) { return std::make_unique<RemoteBackend>(*this); };
  return Engine(guide_.rules(), {guide_.algorithm().name, 1, 0, {}, remote}, store_);
}

void Coordinator::solve_all(const NextTask& next, const OnAnswer& on_answer, Job& job) {
  open_tasks_.clear();
  between_steps_.clear();
  top_.emplace(guide_.rules(), ProofTop::Hooks{[this](const Subproblem& each, bool reached) {
                                                 on_settled(each, reached);
                                               },
                                               [this](int rank) { cancel(rank); }});
  const auto open_subproblems = [&] {
    for (; !between_steps_.empty(); between_steps_.pop_front()) {
      advance(between_steps_.front(), on_answer);
    }
    while (static_cast<int>(top_->roots()) < workers()) {
      const auto task = next();
      if (!task) break;
      advance({*task, task->window.clamp(guide_.bounds(task->board))}, on_answer);
    }
  };
  try {
    for (open_subproblems(); top_->roots() > 0; open_subproblems()) {
      job.check();
      // The worker that has just answered has the table that best suits what follows from it.
      int idle = workers_[last_to_answer_].is_busy ? 0 : last_to_answer_;
      for (int rank = 1; rank <= workers() && idle == 0; ++rank)
        idle = workers_[rank].is_busy ? 0 : rank;
      if (idle == 0 || !give_out_a_job(idle)) take_answer(link_.receive([&] { job.check(); }), job);
    }
  } catch (...) {
    wait_for_all(job);
    throw;
  }
  wait_for_all(job);
}

void Coordinator::advance(const OpenTask& open_task, const OnAnswer& on_answer) {
  const Board& board = open_task.task.board;
  if (open_task.known.lower >= open_task.known.upper)
    return on_answer(board, open_task.known.lower, open_task.nodes);
  const Score target = guide_.next_target(open_task.known, board.empty_cells());
  open_tasks_.emplace(&top_->add_root(board, target), open_task);
}

void Coordinator::on_settled(const Subproblem& subproblem, bool reached) {
  const Fact fact{subproblem.image, Bounds::from_test(subproblem.target, reached),
                  subproblem.nodes};
  if (subproblem.is_root ? subproblem.nodes > 0 : fact.is_worth_keeping(total_nodes_))
    store_->add(fact);
  if (subproblem.nodes >= Fact::kLeastNodes) share(fact);
  if (!subproblem.is_root) return;
  OpenTask open_task = open_tasks_.extract(&subproblem).mapped();
  open_task.known = open_task.known & fact.bounds;
  open_task.nodes += subproblem.nodes;
  between_steps_.push_back(open_task);
}

/// It may split a subproblem, or settle it from the store, instead. False if there is nothing to do
/// but wait.
bool Coordinator::give_out_a_job(int rank) {
  std::vector<Subproblem*> under_way;
  for (const Worker& each : workers_) under_way.push_back(each.subproblem);
  Subproblem* const subproblem = top_->most_needed(under_way);
  if (subproblem == nullptr) return false;
  if (const auto reached = guide_.bounds(subproblem->board).reach(subproblem->target)) {
    top_->settle(*subproblem, *reached);
    return true;
  }
  // Jobs grow with the run, or messages and the store would grow as fast as it.
  const std::uint64_t nodes = std::max(job_nodes_, total_nodes_ / 128 / workers());
  if (!subproblem->is_root &&
      subproblem->last_move.expected_nodes() * kHeadroom > static_cast<float>(nodes)) {
    split(*subproblem);
    return true;
  }
  // A search that takes no facts would lose its work by a split.
  Message order{{Kind::job, PackedBoard::of(subproblem->board), subproblem->target,
                 guide_.resumable() != nullptr ? nodes : 0, nodes / 128}};
  Worker& worker = workers_[rank];
  const auto unsent =
      std::min<std::uint64_t>(facts_shared_ - worker.facts_sent, recent_facts_.size());
  order.facts.assign(recent_facts_.end() - static_cast<std::ptrdiff_t>(unsent),
                     recent_facts_.end());
  link_.send(rank, order.encoded());
  worker = {true, subproblem, facts_shared_};
  subproblem->worker = rank;
  return true;
}

void Coordinator::take_answer(const Link::Received& received, Job& job) {
  const Message answer = Message::decoded(received.bytes);
  const Kind kind = answer.head.kind;
  last_to_answer_ = received.sender;
  workers_[received.sender].is_busy = false;
  Subproblem* const subproblem = std::exchange(workers_[received.sender].subproblem, nullptr);
  job.add_nodes(answer.head.nodes);
  total_nodes_ += answer.head.nodes;
  const std::string rank = "rank " + std::to_string(received.sender) + ": ";
  if (kind == Kind::failed) throw LimitError(rank + answer.failure);
  if (kind == Kind::contradicted) throw std::logic_error(rank + answer.failure);
  for (const Fact& fact : answer.facts) {
    share(fact);
    if (fact.is_worth_keeping(total_nodes_)) store_->add(fact);
  }
  if (subproblem == nullptr) return;
  if (kind == Kind::interrupted) throw Stopped();
  subproblem->worker = 0;
  subproblem->nodes += std::max<std::uint64_t>(answer.head.nodes, 1);
  if (kind == Kind::too_large) return split(*subproblem);
  top_->settle(*subproblem, kind == Kind::reached);
}

void Coordinator::split(Subproblem& subproblem) {
  std::vector<std::pair<Move, Estimate>> moves;
  if (const Estimator* const estimator = guide_.estimator())
    moves = estimator->estimates(subproblem.board, subproblem.target);
  if (moves.empty())
    moves = guesses_by_order(guide_.resumable()->candidates(subproblem.board, subproblem.target));
  // A move that the store already knows to work spares all the others.
  bool is_reached = false;
  std::erase_if(moves, [&](const auto& each) {
    const auto is_refuted =
        guide_.bounds(subproblem.board.after(each.first)).reach(subproblem.target.to_refute());
    is_reached |= is_refuted == false;
    return is_refuted.has_value();
  });
  is_reached || moves.empty() ? top_->settle(subproblem, is_reached)
                              : top_->split(subproblem, moves);
}

void Coordinator::share(const Fact& fact) {
  recent_facts_.push_back(fact);
  ++facts_shared_;
  if (recent_facts_.size() > kMostSharedFacts) recent_facts_.pop_front();
}

void Coordinator::cancel(int rank) {
  if (std::exchange(workers_[rank].subproblem, nullptr) == nullptr) return;
  link_.send(rank, Message{{Kind::cancel}}.encoded());
}

/// Whatever fails here, no worker is left with an answer that nobody will read.
void Coordinator::wait_for_all(Job& job) {
  for (int rank = 1; rank <= workers(); ++rank) cancel(rank);
  std::exception_ptr failure;
  while (std::any_of(workers_.begin(), workers_.end(),
                     [](const Worker& each) { return each.is_busy; })) {
    try {
      take_answer(link_.receive([] {}), job);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace inarow::cluster
