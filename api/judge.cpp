#include "api/judge.hpp"

#include "verify/judge/games.hpp"

namespace inarow::api {

Judge::Judge(Engine& solver, JudgeRequest request) : solver_(solver), request_(std::move(request)) {
  grading_.cards.resize(request_.engines.size(), {request_.weak, request_.strict});
  grading_.on_fault = request_.on_fault;
}

Judge::TestSetSize Judge::grade_test_set(const SampleChoice& choice) {
  TestSet set;
  request_.run_step([&](const Request& limits) {
    set = choose_test_set(solver_, choice, request_.seed, limits, [&](std::size_t found) {
      request_.on_progress(with_commas(found) + " positions drawn");
    });
  });
  auto next = set.questions.begin();
  grade([&]() -> std::optional<TestPosition> {
    if (next == set.questions.end()) return std::nullopt;
    return std::move(*next++);
  });
  if (set.is_whole_game && is_complete()) {
    for (Scorecard& card : grading_.cards)
      card.close_whole_game(solver_.rules(), !request_.replies_are_scores);
  }
  return {set.questions.size(), set.decisive, set.is_whole_game};
}

std::size_t Judge::grade(const std::function<std::optional<TestPosition>()>& next) {
  std::size_t count = 0;
  // One position is held back, to know which batch is the last.
  for (std::optional<TestPosition> held = next(); held && !is_over();) {
    std::vector<TestPosition> batch;
    for (; held && batch.size() < request_.batch_size; held = next())
      batch.push_back(std::move(*held));
    count += batch.size();
    grade_batch(std::move(batch), !held);
  }
  return count;
}

void Judge::grade_batch(std::vector<TestPosition> batch, bool is_last) {
  std::vector<std::vector<Reply>> by_engine;
  bool has_fatal = false;
  for (const JudgedEngine& engine : request_.engines) {
    const std::vector<Reply>& replies = by_engine.emplace_back(engine.ask(batch));
    has_fatal |= replies.back().is_fatal;
    batch.erase(batch.begin() + std::ssize(replies), batch.end());
  }
  if (!has_fatal) solve(batch);
  // A second line would be taken for the next reply, so it spoils this one.
  for (std::size_t engine = 0; engine < by_engine.size(); ++engine) {
    Reply& last = by_engine[engine].back();
    if (!last.is_fatal) last = request_.engines[engine].extra_reply(is_last).value_or(last);
  }
  if (request_.is_interrupted()) return;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    std::vector<Reply> replies;
    replies.reserve(by_engine.size());
    for (auto& of_engine : by_engine) replies.push_back(std::move(of_engine[index]));
    grading_.add(batch[index], replies);
  }
  request_.on_progress(with_commas(grading_.counts.positions) + " graded");
}

void Judge::solve(std::vector<TestPosition>& batch) {
  request_.run_step([&](const Request& limits) {
    const auto solve_one = [&](const TestPosition& each) {
      const bool is_wanted = !each.truth && (limits.interrupt == nullptr || !*limits.interrupt);
      return [&batch, index = &each - batch.data(),
              truth = is_wanted ? truth_about(each.board, limits) : each.truth] {
        batch[index].truth = truth;
      };
    };
    // A batch starts a thread, which one position is not worth.
    if (batch.size() == 1) return solve_one(batch.front())();
    solver_.run_each(batch, solve_one);
  });
}

std::optional<Case> Judge::truth_about(const Board& board, const Request& limits) {
  if (!request_.replies_are_scores) return inarow::truth_about(solver_, board, limits);
  const Solution solution = solver_.solve(board, limits);
  if (solution.stopped) return std::nullopt;
  return Case{board, solution.bounds.lower, {}};
}

void Judge::play_games(Engine& opponent, int count) {
  for (std::size_t engine = 0; engine < request_.engines.size() && !is_over(); ++engine)
    play_games_of(engine, opponent, count);
}

void Judge::play_games_of(std::size_t engine, Engine& opponent, int count) {
  const JudgedEngine& player = request_.engines[engine];
  std::optional<Games> games;
  request_.run_step(
      [&](const Request& limits) { games.emplace(opponent, count, request_.seed, limits); });
  while (!games->questions().empty() && !is_over()) {
    request_.on_progress(fmt::format("{} still on, at ply {}",
                                     counted(games->questions().size(), "game"),
                                     games->questions().front().board.stones()));
    std::vector<Reply> replies;
    for (std::span rest(games->questions()); !rest.empty();) {
      const std::size_t size = std::min(rest.size(), request_.batch_size);
      std::ranges::move(player.ask(rest.first(size)), std::back_inserter(replies));
      if (!replies.back().is_fatal)
        replies.back() = player.extra_reply(false).value_or(replies.back());
      if (replies.back().is_fatal) break;
      rest = rest.subspan(size);
    }
    if (request_.is_interrupted()) return;
    std::vector<GradedReply> faults;
    request_.run_step([&](const Request& limits) { faults = games->play(replies, limits); });
    for (const GradedReply& fault : faults) {
      if (engine == 0) request_.on_fault(fault);
      if (fault.reply.is_fatal) grading_.cards[engine].record_stop(fault);
    }
  }
  unsolved_games_ += games->record().unsolved;
  grading_.cards[engine].add_games(games->record());
}

}  // namespace inarow::api
