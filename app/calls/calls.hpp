#pragma once

#include <functional>
#include <map>
#include <variant>

#include "api/explain.hpp"
#include "app/calls/solver_pool.hpp"

namespace inarow::calls {

/// The calls of docs/serving.md, apart from HTTP, for the server and the page's Web Workers. Each
/// reads its JSON, and asks api/.
class Calls {
 public:
  using Send = std::function<void(const Json&)>;

  /// A search that is ready to run. It takes `interrupt` and `on_progress` from its request, and
  /// sends each object as soon as it has it.
  using Search = std::function<void(Request, const Send&)>;

  using Answer = std::variant<Json, Search>;

  Calls(SolverPool& pool, double time_limit) : pool_(pool), time_limit_(time_limit) {}

  /// Throws InputError if the name is taken. Requires: no call is being answered.
  void add_proof(const std::string& name, api::PlayableProof proof);

  /// Nothing if there is no such call. Throws InputError for a bad one, and Busy.
  std::optional<Answer> answer(std::string_view name, std::string_view body);

 private:
  Json list_proofs(const Json& call) const;
  Json explain(const Json& call) const;
  Search solve(const Json& call);
  Search analyze(const Json& call);
  Search move(const Json& call);
  Search review(const Json& call);

  std::shared_ptr<Engine> solver_for_moves(const Board& board);
  double seconds_for(const Json& call) const;

  SolverPool& pool_;
  double time_limit_;
  std::map<std::string, api::PlayableProof> proofs_;  // by name
};

}  // namespace inarow::calls
