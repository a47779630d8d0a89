#include "engine/cluster/worker.hpp"

#include <future>
#include <mutex>

#include "engine/cluster/message.hpp"

namespace inarow::cluster {
namespace {

using Kind = Message::Kind;

Message answer(Engine& solver, const Message& order, const std::atomic<bool>& cancelled) {
  if (Resumable* const learner = solver.resumable()) {
    for (const Fact& fact : order.facts) learner->learn(fact);
  }

  Message reply{{Kind::cancelled}};
  std::mutex mutex;
  Job job({std::nullopt, &cancelled});
  job.pass_facts_to([&](const Fact& fact) {
    const std::lock_guard lock(mutex);
    if (fact.nodes >= order.head.least_fact_nodes) reply.facts.push_back(fact);
  });
  const Board board = order.head.board.unpack(solver.rules());
  const Score target = order.head.target;
  const auto reaches = [&] {
    return solver.search(board, {target.previous(), target}, job) == target;
  };
  try {
    const std::uint64_t budget = order.head.nodes * solver.threads();
    const auto reached = budget == 0 ? reaches() : job.try_within(budget, reaches);
    reply.head.kind = !reached ? Kind::too_large : *reached ? Kind::reached : Kind::missed;
  } catch (const Stopped&) {
    reply.head.kind = Kind::cancelled;
  }
  reply.head.nodes = job.nodes();
  return reply;
}

}  // namespace

void work_for_coordinator(Link& link, const Rules& rules, const EngineOptions& options,
                          const std::atomic<bool>& interrupt) {
  std::optional<Engine> solver;
  for (;;) {
    const Message order = Message::decoded(link.receive([] {}).bytes);
    if (order.head.kind == Kind::quit) return;
    if (order.head.kind == Kind::cancel) continue;  // It crossed with the answer.

    std::atomic<bool> cancelled = false;
    // If no thread can be had, the job is done here, and cannot be cancelled.
    auto answering = std::async(std::launch::async | std::launch::deferred, [&] {
      try {
        if (!solver) solver.emplace(rules, options);
        return solver->with_enough_stack([&] { return answer(*solver, order, cancelled); });
      } catch (const std::logic_error& error) {
        return Message{{Kind::contradicted}, {}, error.what()};
      } catch (const std::exception& error) {
        return Message{{Kind::failed}, {}, error.what()};
      }
    });
    // Rank 0 waits for the answer before it sends anything but a cancellation.
    while (answering.wait_for(std::chrono::milliseconds(5)) == std::future_status::timeout) {
      if (link.poll() || interrupt) cancelled = true;
    }
    Message reply = answering.get();
    if (interrupt) reply.head.kind = Kind::interrupted;
    link.send(0, reply.encoded());
  }
}

}  // namespace inarow::cluster
