#include "inarow/solver.hpp"

#include "engine/engine.hpp"
#include "engine/store/store.hpp"

namespace inarow {

struct Solver::Impl : Engine {
  using Engine::Engine;
};

Solver::Solver(const Rules& rules, const SolverOptions& options)
    : impl_(new Impl(rules, {name_of(options.algorithm), options.threads, options.memory})) {}

Solver::Solver(const Rules& rules, const SolverOptions& options, const std::string& store)
    : Solver(rules, options) {
  if (store.empty()) return;
  const auto opened = std::make_shared<Store>(store, rules);
  opened->make_file();
  impl_->use_store(opened);
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& board, const Request& request) {
  return impl_->solve(board, request);
}

Solution Solver::analyze(const Board& board, const Request& request) {
  return impl_->analyze(board, request);
}

void Solver::run_batch(const std::function<BatchItem()>& next) { impl_->run_batch(next); }
void Solver::save() { impl_->save(); }
void Solver::clear() { impl_->clear(); }
int Solver::threads() const { return impl_->threads(); }

}  // namespace inarow
