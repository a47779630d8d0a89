#include "cluster/coordinator.hpp"

#include <algorithm>
#include <utility>

#include "engine/forwarding_backend.hpp"

namespace inarow::cluster {
namespace {

using Kind = Message::Kind;

/// With each job, a worker gets what the others have found since its last, but no more than this.
constexpr std::size_t kMostSharedFacts = 1 << 14;

SolverOptions guide_options(Algorithm algorithm) { return {algorithm, 1, std::size_t{1} << 20}; }

class RemoteBackend final : public ForwardingBackend {
 public:
  RemoteBackend(std::unique_ptr<Backend> local, Coordinator& coordinator)
      : ForwardingBackend(std::move(local)), coordinator_(coordinator) {}

  Score search(const Board& board, Bounds window, Job& job) override {
    std::optional<Coordinator::Goal> goal({board, window});
    Score answer;
    coordinator_.pursue([&] { return std::exchange(goal, std::nullopt); },
                        [&](const Board&, Score score, std::uint64_t) { answer = score; }, job);
    return answer;
  }

  std::size_t room_for_facts() const override { return 0; }

 private:
  Coordinator& coordinator_;
};

}  // namespace

Coordinator::Coordinator(Link& link, const Rules& rules, Algorithm algorithm, Store& store,
                         std::uint64_t job_nodes)
    : link_(link),
      store_(store),
      job_nodes_(job_nodes),
      guide_(rules, guide_options(algorithm)),
      workers_(link.ranks()) {
  if (knowledge_.room_for_facts() > 0) {
    store.recall(kMostSharedFacts, [&](const Fact& fact) { share(fact); });
  }
}

Solver Coordinator::solver() {
  const SolverParts& guide = SolverParts::of(guide_);
  Solver remote(guide.rules, guide_options(guide.algorithm));
  auto& backend = SolverParts::of(remote).backend;
  backend = std::make_unique<RemoteBackend>(std::move(backend), *this);
  return remote;
}

void Coordinator::pursue(const NextGoal& next, const OnAnswer& on_answer, Job& job) {
  pursuits_.clear();
  between_questions_.clear();
  top_.emplace(
      SolverParts::of(guide_).rules,
      ProofTop::Hooks{[this](const Question& each, bool reached) { note_settled(each, reached); },
                      [this](int rank) { cancel(rank); }});
  const auto open_questions = [&] {
    for (; !between_questions_.empty(); between_questions_.pop_front()) {
      advance(between_questions_.front(), on_answer);
    }
    while (static_cast<int>(top_->roots()) < workers()) {
      const auto goal = next();
      if (!goal) break;
      advance({*goal, goal->window.clamp(known_of(goal->board))}, on_answer);
    }
  };
  try {
    for (open_questions(); top_->roots() > 0; open_questions()) {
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

Bounds Coordinator::known_of(const Board& board) {
  if (const auto score = board.final_score()) return Bounds::exactly(*score);
  return knowledge_.bounds(board) & store_.find(PackedBoard::of(board));
}

void Coordinator::advance(const Pursuit& pursuit, const OnAnswer& on_answer) {
  const Board& board = pursuit.goal.board;
  if (pursuit.known.lower >= pursuit.known.upper)
    return on_answer(board, pursuit.known.lower, pursuit.nodes);
  const Score target = knowledge_.next_target(pursuit.known, board.empty_cells());
  pursuits_.emplace(&top_->add_root(board, target), pursuit);
}

void Coordinator::note_settled(const Question& question, bool reached) {
  const Fact fact{question.image, Bounds::from_test(question.target, reached), question.nodes};
  if (question.nodes > 0) store_.add(fact);
  if (question.nodes >= Fact::kLeastNodes) share(fact);
  if (question.parent != nullptr) return;
  Pursuit pursuit = pursuits_.extract(&question).mapped();
  pursuit.known = pursuit.known & fact.bounds;
  pursuit.nodes += question.nodes;
  between_questions_.push_back(pursuit);
}

/// It may settle a question from the store instead. False if there is nothing to do but wait.
bool Coordinator::give_out_a_job(int rank) {
  Question* const question = top_->most_needed();
  if (question == nullptr) return false;
  const Bounds known = known_of(question->board);
  if (question->target <= known.lower || known.upper < question->target) {
    top_->settle(*question, question->target <= known.lower);
    return true;
  }
  // Jobs grow with the run, or the store would grow as fast as it. A search that takes no facts
  // would lose its work by a split.
  const std::uint64_t nodes = std::max(job_nodes_, total_nodes_ / 1024 / workers());
  Message order{{Kind::job, PackedBoard::of(question->board), question->target,
                 knowledge_.room_for_facts() > 0 ? nodes : 0, nodes / 128}};
  Worker& worker = workers_[rank];
  const auto unsent =
      std::min<std::uint64_t>(facts_shared_ - worker.facts_sent, recent_facts_.size());
  order.facts.assign(recent_facts_.end() - static_cast<std::ptrdiff_t>(unsent),
                     recent_facts_.end());
  link_.send(rank, order.encoded());
  worker = {true, question, facts_shared_};
  question->worker = rank;
  return true;
}

void Coordinator::take_answer(const Link::Parcel& parcel, Job& job) {
  const Message answer = Message::decoded(parcel.bytes);
  const Kind kind = answer.head.kind;
  last_to_answer_ = parcel.sender;
  workers_[parcel.sender].is_busy = false;
  Question* const question = std::exchange(workers_[parcel.sender].question, nullptr);
  job.add_nodes(answer.head.nodes);
  total_nodes_ += answer.head.nodes;
  const std::string rank = "rank " + std::to_string(parcel.sender) + ": ";
  if (kind == Kind::failed) throw LimitError(rank + answer.failure);
  if (kind == Kind::contradicted) throw std::logic_error(rank + answer.failure);
  for (const Fact& fact : answer.facts) {
    share(fact);
    if (fact.nodes >= Fact::least_nodes_after(total_nodes_)) store_.add(fact);
  }
  if (question == nullptr) return;
  if (kind == Kind::interrupted) throw Stopped();
  question->worker = 0;
  question->nodes += std::max<std::uint64_t>(answer.head.nodes, 1);
  if (kind == Kind::too_large) return split(*question);
  top_->settle(*question, kind == Kind::reached);
}

void Coordinator::split(Question& question) {
  const std::vector<Move> moves = knowledge_.candidates(question.board, question.target);
  top_->split(question, moves);
  // A move that the store already knows to work spares all the others.
  for (Question& child : question.children) {
    if (known_of(child.board).upper < child.target) return top_->settle(child, false);
  }
}

void Coordinator::share(const Fact& fact) {
  recent_facts_.push_back(fact);
  ++facts_shared_;
  if (recent_facts_.size() > kMostSharedFacts) recent_facts_.pop_front();
}

void Coordinator::cancel(int rank) {
  if (std::exchange(workers_[rank].question, nullptr) == nullptr) return;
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
