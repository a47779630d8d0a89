#pragma once

#include <functional>
#include <map>
#include <variant>

#include "api/explain.hpp"
#include "app/server/solver_pool.hpp"

namespace inarow::server {

/// The calls of docs/serving.md, apart from HTTP. Each reads its JSON, and asks api/.
class Calls {
 public:
  using Send = std::function<void(const Json&)>;

  /// A search that is ready to run. It takes `interrupt` and `on_progress` from its request, and
  /// sends each object as soon as it has it.
  using Search = std::function<void(Request, const Send&)>;

  using Answer = std::variant<Json, Search>;
  using Proofs = std::map<std::string, api::PlayableProof>;  ///< By name.

  Calls(const EngineOptions& options, double time_limit, Proofs proofs)
      : pool_(options), time_limit_(time_limit), proofs_(std::move(proofs)) {}

  /// Nothing if there is no such call. Throws InputError for a bad one, and Busy.
  std::optional<Answer> answer(std::string_view name, std::string_view body);

 private:
  Json list_proofs(const Json& call) const;
  Json explain(const Json& call) const;
  Search solve(const Json& call);
  Search analyze(const Json& call);
  Search move(const Json& call);
  Search review(const Json& call);

  double seconds_for(const Json& call) const;

  SolverPool pool_;
  double time_limit_;
  Proofs proofs_;
};

}  // namespace inarow::server
