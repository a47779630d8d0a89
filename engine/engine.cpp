#include "engine/engine.hpp"

#include <cmath>

#include "engine/families.hpp"
#include "engine/root_search.hpp"
#include "parallel/batch.hpp"

namespace inarow {
namespace {

const AlgorithmInfo& algorithm_named(std::string_view name) {
  for (const AlgorithmInfo& algorithm : algorithms()) {
    if (algorithm.name == name) return algorithm;
  }
  throw InputError("there is no such algorithm");
}

const Rules& validated(const Rules& rules) {
  rules.validate();
  return rules;
}

int checked_threads(int threads) {
  if (threads >= 0 && threads <= SolverOptions::kMaxThreads) return threads;
  throw InputError("threads must be from 1 to " + std::to_string(SolverOptions::kMaxThreads));
}

}  // namespace

std::size_t Setup::table_bytes(std::size_t bytes_per_entry) const {
  const double colourings = rules.gravity
                                ? std::pow(std::exp2(rules.height + 1), rules.width * rules.depth)
                                : std::pow(3.0, rules.cells());
  // Most colourings have impossible counts, or are an image of another.
  const double enough = std::max(4096.0, colourings / 8 * static_cast<double>(bytes_per_entry));
  const std::size_t bytes =
      enough < static_cast<double>(memory) ? static_cast<std::size_t>(enough) : memory;

  // The system may promise more than it has, and kill the process when the promise falls due.
  if (const std::size_t machine = available_memory(); bytes > machine) {
    throw LimitError("cannot get " + std::to_string(bytes >> 20) +
                     " MiB of memory for the tables: this process can have only " +
                     std::to_string(machine >> 20) + " MiB");
  }
  return bytes;
}

Engine::Engine(const Rules& rules, const EngineOptions& options, std::shared_ptr<FactStore> store)
    : rules_(validated(rules)),
      algorithm_(algorithm_named(options.algorithm)),
      least_stored_nodes_(options.least_stored_nodes),
      memory_(options.memory != 0 ? options.memory : default_memory()),
      workers_(checked_threads(options.threads), stack_bytes_for(rules_.cells())) {
  const Setup setup{rules,
                    algorithm_,
                    memory_,
                    workers_,
                    options.switched_off.value_or(std::vector<std::string_view>()),
                    options.switched_off.has_value()};
  if (setup.memory < SolverOptions::kMinMemory) throw InputError("memory must be at least 1K");
  with_enough_stack([&] {
    if (options.make_backend) backend_ = options.make_backend(setup);
    for (const Family& family : families()) {
      if (backend_) break;
      is_tuned_ = &family != &families().back();
      backend_ = family.make_backend(setup);
      if (algorithm_.root == Root::null_windows) techniques_ = family.techniques;
    }
  });
  estimator_ = backend_as<Estimator>();
  if (auto* const source = backend_as<OpenBoardSource>();
      source != nullptr && source->searches_open_board())
    open_board_ = source;
  if (!backend_)
    throw InputError("this build has only the family " + std::string(families().front().name) +
                     ", which has no such search; docs/profiling.md lists the others");
  if (store) use_store(std::move(store));
}

void Engine::use_store(std::shared_ptr<FactStore> store) {
  sources_.push_back(store);
  stores_.push_back(std::move(store));
}

void Engine::use_book(std::shared_ptr<FactSource> book) { sources_.push_back(std::move(book)); }

void Engine::need_own_game(const Board& board) const {
  if (board.rules() != rules_) throw InputError("the board is of another game");
}

Solution Engine::solve(const Board& board, const Request& request) {
  need_own_game(board);
  return with_enough_stack([&] { return RootSearch(*this, request).solve(board); });
}

Solution Engine::analyze(const Board& board, const Request& request) {
  need_own_game(board);
  return with_enough_stack([&] { return RootSearch(*this, request).analyze(board); });
}

void Engine::run_batch(const std::function<BatchItem()>& next) {
  with_enough_stack([&] { inarow::run_batch(workers_, next); });
}

void Engine::save() {
  for (const auto& store : stores_) store->save();
}

void Engine::clear() {
  backend_->clear();
  stores_recalled_ = 0;
}

Bounds Engine::bounds(const Board& board) const {
  if (const auto score = board.final_score()) return Bounds::exactly(*score);
  Bounds known = backend_->bounds(board);
  for (const auto& source : sources_) {
    known = known & source->find(PackedBoard::of(board));
    if (known.upper < known.lower)
      throw InputError("the store '" + source->name() + "' holds a score that is not possible");
  }
  return known;
}

Score Engine::next_target(Bounds known, int empty_cells) const {
  return backend_->next_target(known, empty_cells);
}

Score Engine::search(const Board& board, Bounds window, Job& job) {
  if (sources_.empty() || board.is_finished()) return backend_->search(board, window, job);
  if (const Bounds known = window.clamp(bounds(board)); known.is_exact()) return known.lower;
  if (stores_.empty()) return backend_->search(board, window, job);
  recall();
  const auto keep_if_costly = [this, &job](const Fact& fact) {
    if (fact.nodes < least_stored_nodes_ || !fact.is_worth_keeping(job.nodes())) return;
    for (const auto& store : stores_) store->add(fact);
  };
  job.pass_facts_to(keep_if_costly);
  const std::uint64_t nodes_before = job.nodes();
  const Score score = backend_->search(board, window, job);
  keep_if_costly({PackedBoard::of(board), window.proved_by(score), job.nodes() - nodes_before});
  return score;
}

std::optional<Move> Engine::proved_move(const Board& board, Score target, Job& job) {
  for (const auto& source : sources_) {
    for (const Move move : board.moves()) {
      if (-source->find(PackedBoard::of(board.after(move))).upper >= target) return move;
    }
  }
  auto* const source = backend_as<MoveSource>();
  return source != nullptr ? source->proved_move(board, target, job) : std::nullopt;
}

void Engine::keep(const Board& board, Bounds proved, std::uint64_t nodes) {
  for (const auto& store : stores_) {
    if (store->is_read_only() || board.is_finished()) continue;
    const PackedBoard packed = PackedBoard::of(board);
    const Bounds stored = store->find(packed);
    if ((stored & proved) != stored) store->add({packed, proved, nodes});
  }
}

/// The search meets stored positions in its table, so it never has to ask a store.
void Engine::recall() {
  Resumable* const learner = resumable();
  const std::lock_guard lock(recalling_);
  try {
    for (; learner != nullptr && stores_recalled_ < stores_.size(); ++stores_recalled_) {
      stores_[stores_recalled_]->recall(learner->room_for_facts(),
                                        [&](const Fact& fact) { learner->learn(fact); });
    }
  } catch (const StoreLocked&) {
    // The next search tries again.
  }
}

}  // namespace inarow
