#include "bench/simulator/simulator.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <queue>
#include <random>
#include <utility>

#include "bench/simulator/fibre.hpp"
#include "core/search/simulation.hpp"

namespace inarow::bench {
namespace {

/// From a call for help to the start of a helper is from one to two times this.
constexpr std::uint64_t kTicksToWake = 64;

/// For the worker that offers a task.
constexpr std::uint64_t kTicksToSplit = 4;

class Simulator final : public Simulation {
 public:
  Simulator(int workers, std::uint64_t seed) : count_(workers), random_(seed) {}

  Prediction run(const std::function<void()>& solve) {
    Group first{solve, 0, 1};
    workers_.emplace_back([&] { perform(first); });
    for (int index = 1; index < count_; ++index) {
      workers_.emplace_back([&] { work_until_done(first); }).is_asleep = true;
    }
    current = this;
    for (ready_.emplace(0, 0); first.unfinished > 0;) {
      running_ = ready_.top().second;
      ready_.pop();
      self().fibre.resume();
    }
    current = nullptr;
    if (first.failure) std::rethrow_exception(first.failure);
    const std::uint64_t ticks = workers_[0].clock;
    return {ticks, ticks * count_ - busy_ticks_};
  }

  void spend(std::uint64_t ticks) override {
    self().clock += ticks;
    busy_ticks_ += ticks;
  }

  void let_others_run() override {
    if (ready_.empty() || ready_.top().first >= self().clock) return;
    ready_.emplace(self().clock, running_);
    self().fibre.suspend();
  }

  void run_with_helpers(int helpers, const std::function<void()>& work) override {
    Group group{work, running_, helpers + 1};
    for (int helper = 0; helper < helpers; ++helper) {
      spend(kTicksToSplit);
      self().tasks.push_back(&group);
      if (const int sleeper = find([](const Worker& each) { return each.is_asleep; }); sleeper >= 0)
        wake(sleeper);
    }
    perform(group);
    work_until_done(group);
    if (group.failure) std::rethrow_exception(group.failure);
  }

  int running_worker() const override { return running_; }

 private:
  /// The tasks of one call for help.
  struct Group {
    const std::function<void()>& work;
    int owner;
    int unfinished;
    std::exception_ptr failure{};
  };

  struct Worker {
    explicit Worker(std::function<void()> body) : fibre(std::move(body)) {}

    Fibre fibre;
    std::uint64_t clock = 0;
    std::deque<Group*> tasks;
    bool is_asleep = false;
  };

  Worker& self() { return workers_[running_]; }

  /// Any worker of which this is true, or -1.
  int find(const auto& is_wanted) {
    const auto first = static_cast<int>(random_() % count_);
    for (int step = 0; step < count_; ++step) {
      if (is_wanted(workers_[(first + step) % count_])) return (first + step) % count_;
    }
    return -1;
  }

  void wake(int index) {
    Worker& worker = workers_[index];
    if (!std::exchange(worker.is_asleep, false)) return;
    worker.clock = std::max(worker.clock, self().clock + kTicksToWake + random_() % kTicksToWake);
    ready_.emplace(worker.clock, index);
  }

  void perform(Group& group) {
    try {
      group.work();
    } catch (...) {
      if (!group.failure) group.failure = std::current_exception();
    }
    let_others_run();
    if (--group.unfinished == 0) wake(group.owner);
  }

  /// As in oneTBB, a worker takes its own latest task, or else another's earliest.
  Group* take_task() {
    const int index = self().tasks.empty()
                          ? find([](const Worker& each) { return !each.tasks.empty(); })
                          : running_;
    if (index < 0) return nullptr;
    std::deque<Group*>& tasks = workers_[index].tasks;
    Group* const group = index == running_ ? tasks.back() : tasks.front();
    tasks.erase(index == running_ ? tasks.end() - 1 : tasks.begin());
    return group;
  }

  void work_until_done(const Group& group) {
    while (group.unfinished > 0) {
      if (Group* const task = take_task()) {
        perform(*task);
      } else {
        self().is_asleep = true;
        self().fibre.suspend();
      }
    }
  }

  using Turn = std::pair<std::uint64_t, int>;  // a clock and its worker

  int count_;
  std::mt19937_64 random_;
  std::deque<Worker> workers_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> ready_;
  int running_ = 0;
  std::uint64_t busy_ticks_ = 0;
};

}  // namespace

Prediction simulate(int workers, std::uint64_t seed, const std::function<void()>& solve) {
  return Simulator(workers, seed).run(solve);
}

}  // namespace inarow::bench
