#include "app/on_cluster.hpp"

#include "app/console.hpp"
#include "app/embedded.hpp"
#include "cluster/worker.hpp"

namespace inarow::app {

Status on_cluster(const Arguments& arguments, const ClusterWork& work) {
  using Join = cluster::Link* (*)();
  const std::unique_ptr<cluster::Link> link(
      reinterpret_cast<Join>(load_function(Module::mpi, "inarow_join_cluster"))());
  if (link->ranks() < 2) {
    throw InputError("--cluster needs two ranks or more, as in: mpirun -n 3 inarow ...");
  }
  const Rules rules = arguments.written_notation().rules;
  const SolverOptions& options = arguments.solver;
  if (link->rank() != 0) {
    cluster::work_for_coordinator(*link, rules, options, interrupted());
    return status_after(false);
  }
  const cluster::Dismissal dismissal(*link);
  const auto store = open_store(arguments.store, rules);
  cluster::Coordinator coordinator(
      *link, rules, options.algorithm, *store,
      arguments.job_nodes.value_or(cluster::Coordinator::kUsualJobNodes));
  return work(coordinator, store);
}

}  // namespace inarow::app
