#include "engine/solver.hpp"

#include <string>

#include "core/gravity/shape.hpp"
#include "engine/inquiry.hpp"
#include "engine/store/stored_backend.hpp"
#include "parallel/batch.hpp"
#include "parallel/machine.hpp"

namespace inarow {
namespace {

std::unique_ptr<Backend> choose_backend(const Setup& setup) {
  const Rules& rules = setup.rules;
  const Algorithm algorithm = setup.options.algorithm;
  // Tic-tac-toe is too small to pay for knowing more.
  const bool is_tiny = algorithm == Algorithm::best && rules == Rules::tictactoe();
  if (algorithm >= Algorithm::best && rules.is_free_placement() && !is_tiny) {
    return rules.cells() <= 64 ? make_attack64(setup) : make_attack128(setup);
  }
  if (algorithm == Algorithm::dfpn) return make_proof_numbers(setup);
  if (algorithm == Algorithm::best) {
    if (rules == Rules::connect4()) return make_connect4(setup);
    if (ColumnShape<std::uint64_t>::fits(rules)) return make_gravity64(setup);
    if (ColumnShape<Uint128>::fits(rules)) return make_gravity128(setup);
  }
  if (rules == Rules::tictactoe()) return make_tictactoe(setup);
  return rules.cells() <= 64 ? make_grid64(setup) : make_grid128(setup);
}

SolverOptions with_defaults(SolverOptions options) {
  if (options.threads == 0)
    options.threads = std::min(available_cores(), SolverOptions::kMaxThreads);
  if (options.memory == 0) options.memory = default_memory();
  if (options.threads < 1 || options.threads > SolverOptions::kMaxThreads) {
    throw InputError("threads must be from 1 to " + std::to_string(SolverOptions::kMaxThreads));
  }
  if (options.memory < SolverOptions::kMinMemory) throw InputError("memory must be at least 1K");
  return options;
}

Inquiry inquire(SolverParts& parts, const Board& board, const Request& request) {
  if (board.rules() != parts.rules) throw InputError("the board is of another game");
  return {*parts.backend, parts.algorithm, request};
}

}  // namespace

Solver SolverParts::assemble(const Rules& rules, SolverOptions options,
                             const BackendFactory& factory) {
  rules.validate();
  options = with_defaults(options);
  std::unique_ptr<SolverParts> parts(
      new SolverParts{rules, options.algorithm, Workers(options.threads), nullptr});
  parts->backend = factory({rules, options, parts->workers});
  return Solver(std::move(parts));
}

Solver::Solver(const Rules& rules, const SolverOptions& options)
    : Solver(SolverParts::assemble(rules, options, choose_backend)) {}

Solver::Solver(const Rules& rules, const SolverOptions& options, const std::string& store)
    : Solver(rules, options) {
  if (!store.empty()) attach_store(*this, std::make_shared<Store>(store, rules));
}

Solver::Solver(std::unique_ptr<SolverParts> parts) : parts_(std::move(parts)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& board, const Request& request) {
  return inquire(*parts_, board, request).solve(board);
}

Solution Solver::analyze(const Board& board, const Request& request) {
  return inquire(*parts_, board, request).analyze(board);
}

void Solver::run_batch(const std::function<BatchItem()>& next) {
  inarow::run_batch(parts_->workers, next);
}

void Solver::save() {
  if (parts_->store) parts_->store->save();
}

void Solver::clear() { parts_->backend->clear(); }
int Solver::threads() const { return parts_->workers.count(); }

}  // namespace inarow
