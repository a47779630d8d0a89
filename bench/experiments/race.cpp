// The user's own positions, solved by this solver and by any outside engines.

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "api/techniques.hpp"
#include "bench/compare/sampling.hpp"
#include "bench/harness.hpp"
#include "bench/settings.hpp"
#include "core/search/job.hpp"
#include "formats/text.hpp"
#include "verify/judge/engine_process.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow::bench {
namespace {

class Contest {
 public:
  explicit Contest(const Race& race)
      : race_(race),
        workload_(
            std::make_shared<Workload>(Workload::from_file(race.path, race.notation, race.first))) {
    workload_->weak = race.weak;
    if (const auto warning = api::warning_on_techniques(workload_->notation.rules, race.solver))
      fmt::print(stderr, "warning: --without: {}\n", *warning);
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

  /// The seconds that a new process of the peer takes for all the positions. Throws EngineFault.
  double time_peer(const Peer& peer) {
    EngineProcess engine(peer.command);
    start_up(engine, peer);
    return time_answers(engine, peer, kForEver).seconds;
  }

  void run_peer(benchmark::State& state, const Peer& peer) {
    label_the_rest();
    while (state.KeepRunning()) {
      try {
        const Job since_launch;
        EngineProcess engine(peer.command);
        start_up(engine, peer);
        state.counters["startup_seconds"] = since_launch.seconds();
        // A peer is never cut off within its first second, where the ratio is still noise.
        const auto [seconds, answered] = time_answers(
            engine, peer,
            race_.peer_cutoff && own_seconds_ ? std::max(1.0, *race_.peer_cutoff * *own_seconds_)
                                              : kForEver);
        state.SetIterationTime(seconds);
        state.counters["workers"] = race_.solver.threads;
        state.counters["positions"] = static_cast<double>(answered);
        state.counters["stopped"] = answered < questions_.size() ? 1 : 0;
        if (answered == questions_.size()) finishers_[peer.name] = since_launch.seconds();
      } catch (const EngineFault& fault) {
        fail(state, fault.what());
      }
    }
  }

  /// Each peer against the first, in pairs of processes, once all have run alone.
  std::string verdicts() {
    std::string text;
    for (std::size_t other = 1; other < race_.peers.size(); ++other) {
      const Peer& first = race_.peers.front();
      const Peer& second = race_.peers[other];
      if (!finishers_.contains(first.name) || !finishers_.contains(second.name)) continue;
      text += fmt::format("{} against {}: {}\n", second.name, first.name, verdict(first, second));
    }
    return text;
  }

 private:
  static constexpr double kForEver = std::numeric_limits<double>::infinity();

  struct Run {
    double seconds;
    std::size_t answered;
  };

  std::string verdict(const Peer& first, const Peer& second) {
    constexpr int kLeastPairs = 12;
    const double least = kLeastPairs * (finishers_[first.name] + finishers_[second.name]);
    if (least > race_.peer_budget)
      return fmt::format("no verdict, which needs a --peer-budget of {:.0f} or more",
                         std::ceil(least));
    std::array<Samples, 2> runs;
    const auto run = [&](const std::string& /*name*/, bool is_second) -> const Samples& {
      Samples& samples = runs[is_second ? 1 : 0];
      samples.seconds.push_back(time_peer(is_second ? second : first));
      return samples;
    };
    const Verdict verdict =
        sample_until_decided({second.name}, {.seconds_each = race_.peer_budget}, run)
            .at(second.name);
    const auto& [ratio, interval] = verdict.time;
    return fmt::format(
        "{}; {:.3f} times the time{}, in {} pairs of runs", verdict.in_words(), ratio,
        interval ? fmt::format(" ({:.3f} to {:.3f} at 99%)", interval->low, interval->high) : "",
        runs[0].seconds.size());
  }

  static EngineFault at(const Peer& peer, std::string_view position, const EngineFault& fault) {
    return EngineFault{fmt::format("peer {}, at {}: {}", peer.name, position, fault.what())};
  }

  void start_up(EngineProcess& engine, const Peer& peer) const try {
    engine.send(warm_up());
    if (!engine.receive(race_.peer_timeout)) throw hang();
  } catch (const EngineFault& fault) {
    throw at(peer, "its warm-up", fault);
  }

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
  Run time_answers(EngineProcess& engine, const Peer& peer, double budget) {
    for (const std::string& question : questions_) engine.send(question);
    const Stopwatch stopwatch;
    std::size_t answered = 0;
    for (Problem& problem : workload_->problems) try {
        const auto reply =
            engine.receive(std::min(race_.peer_timeout, budget - stopwatch.seconds()));
        if (!reply && stopwatch.seconds() >= budget) break;
        if (!reply) throw hang();
        if (const auto fault = check_answer(problem, score_in(*reply), race_.weak))
          throw EngineFault(*fault);
        ++answered;
      } catch (const EngineFault& fault) {
        throw at(peer, problem.word, fault);
      }
    return {stopwatch.seconds(), answered};
  }

  Race race_;
  std::shared_ptr<Workload> workload_;
  std::vector<std::string> questions_;
  std::optional<double> own_seconds_;
  std::map<std::string, double> finishers_;  // with the seconds of a whole process
};

}  // namespace

std::function<std::string()> add_race(const Race& race) {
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
  return [contest] { return contest->verdicts(); };
}

}  // namespace inarow::bench
