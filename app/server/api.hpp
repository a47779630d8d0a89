#pragma once

#include <functional>
#include <string_view>

#include "app/server/solver_pool.hpp"
#include "formats/json.hpp"

namespace inarow::server {

/// The calls of docs/serving.md, apart from HTTP.
class Api {
 public:
  using Send = std::function<void(const Json&)>;

  /// A search that is ready to run. It takes `interrupt` and `on_progress` from its request, and
  /// sends each object as soon as it has it.
  using Search = std::function<void(Request, const Send&)>;

  Api(const EngineOptions& options, double time_limit) : pool_(options), time_limit_(time_limit) {}

  // All throw InputError for a bad call, and those that search, Busy.
  static Json position(const Json& call);
  static Json tree(const Json& call);
  Search move(const Json& call);
  Search analyze(const Json& call);
  Search review(const Json& call);

 private:
  double seconds_for(const Json& call) const;

  SolverPool pool_;
  double time_limit_;
};

/// Throws InputError unless the text is one flat JSON object.
Json parse_call(std::string_view text);

}  // namespace inarow::server
