// The user's own positions, solved by this solver and by any outside engines.

#include <fmt/format.h>

#include <limits>

#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "formats/text.hpp"
#include "verify/cases.hpp"
#include "verify/engine_process.hpp"

namespace inarow::bench {
namespace {

class Contest {
 public:
  explicit Contest(const Race& race)
      : race_(race),
        workload_(
            std::make_shared<Workload>(Workload::from_file(race.path, race.notation, race.first))) {
    workload_->weak = race.weak;
    if (race.peers.empty()) return;
    for (const Problem& problem : workload_->problems) {
      const auto moves = workload_->notation.moves_of(problem.word);
      if (!moves)
        throw InputError(
            fmt::format("found no moves that lead to {}, to send to a peer", problem.word));
      questions_.push_back(question_for(*moves));
    }
  }

  void run_own(benchmark::State& state) {
    own_seconds_ =
        run_trial(state, {.workload = [this] { return workload_; },
                          .options = race_.solver,
                          .spread = race_.is_simulated ? Spread::simulated : Spread::batch});
  }

  void run_peer(benchmark::State& state, const Peer& peer) {
    label_the_rest();
    while (state.KeepRunning()) {
      std::string position = "its warm-up";
      try {
        const Job since_launch;
        EngineProcess engine(peer.command);
        engine.send(warm_up());
        if (!engine.receive(race_.peer_timeout)) throw hang();
        state.counters["startup_seconds"] = since_launch.seconds();
        time_answers(state, engine, position);
      } catch (const EngineFault& fault) {
        fail(state, fmt::format("peer {}, at {}: {}", peer.name, position, fault.what()));
      }
    }
  }

 private:
  std::string question_for(const std::vector<Move>& moves) const {
    return moves.empty() && race_.sends_start ? "start" : workload_->notation.move_numbers(moves);
  }

  /// A position at the end of a game. Its answer marks the end of the peer's start-up.
  std::string warm_up() const {
    std::mt19937_64 random(1);
    return question_for(long_random_game(workload_->notation.rules, random));
  }

  EngineFault hang() const {
    return EngineFault{
        fmt::format("no answer within {} s; does it flush each line?", race_.peer_timeout)};
  }

  /// A peer's answer must never become the label.
  void label_the_rest() {
    std::optional<Engine> solver;
    for (Problem& problem : workload_->problems) {
      if (problem.label) continue;
      if (!solver) solver.emplace(workload_->notation.rules, race_.solver);
      const Request request{.weak = race_.weak, .detail = Detail::score};
      problem.label = Label{solver->solve(problem.board, request).bounds.lower, race_.weak};
    }
  }

  static Score score_in(const std::string& reply) {
    const auto words = split(reply);
    if (const auto score = parse_integer(words.empty() ? "" : words.back())) return {*score};
    throw EngineFault(fmt::format("its reply '{}' does not end with a score", printable(reply)));
  }

  /// All questions are sent ahead, so that the pipe's delay is not charged to the peer.
  void time_answers(benchmark::State& state, EngineProcess& engine, std::string& position) {
    // A peer is never cut off within its first second, where the ratio is still noise.
    const double budget = race_.peer_cutoff && own_seconds_
                              ? std::max(1.0, *race_.peer_cutoff * *own_seconds_)
                              : std::numeric_limits<double>::infinity();
    for (const std::string& question : questions_) engine.send(question);
    const Job stopwatch;
    std::size_t answered = 0;
    for (Problem& problem : workload_->problems) {
      position = problem.word;
      const auto reply = engine.receive(std::min(race_.peer_timeout, budget - stopwatch.seconds()));
      if (!reply && stopwatch.seconds() >= budget) break;
      if (!reply) throw hang();
      if (const auto fault = check_answer(problem, score_in(*reply), race_.weak))
        throw EngineFault(*fault);
      ++answered;
    }
    state.SetIterationTime(stopwatch.seconds());
    state.counters["workers"] = race_.solver.threads;
    state.counters["positions"] = static_cast<double>(answered);
    state.counters["stopped"] = answered < questions_.size() ? 1 : 0;
  }

  Race race_;
  std::shared_ptr<Workload> workload_;
  std::vector<std::string> questions_;
  std::optional<double> own_seconds_;
};

}  // namespace

void add_race(const Race& race) {
  const auto contest = std::make_shared<Contest>(race);
  add_timed(fmt::format("{}/{}/inarow/cold", race.is_simulated ? "simulated" : "race", race.name),
            [contest](benchmark::State& state) { contest->run_own(state); })
      ->Iterations(1);
  for (const Peer& peer : race.peers) {
    add_timed(fmt::format("race/{}/{}/cold", race.name, peer.name), [contest, peer](
                                                                        benchmark::State& state) {
      contest->run_peer(state, peer);
    })->Iterations(1);
  }
}

}  // namespace inarow::bench
