#include "app/on_cluster.hpp"

#include <dlfcn.h>

#include "app/console.hpp"
#include "app/installed.hpp"
#include "engine/cluster/worker.hpp"

namespace inarow::app {
namespace {

cluster::Link* join_cluster() {
  const std::string path = installed_file("inarow-mpi.so");
  if (!std::filesystem::exists(path)) {
    throw InputError("--cluster: there is no " + path +
                     "; install openmpi-bin and libopenmpi-dev, and build from the source again");
  }
  // MPI's own plug-ins look for its functions among the global ones.
  void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const join = module != nullptr ? dlsym(module, "inarow_join_cluster") : nullptr;
  if (join == nullptr) throw LimitError(std::string("cannot load MPI: ") + dlerror());
  return reinterpret_cast<cluster::Link* (*)()>(join)();
}

}  // namespace

Status on_cluster(const Arguments& arguments, const ClusterWork& work) {
  const std::unique_ptr<cluster::Link> link(join_cluster());
  if (link->ranks() < 2) {
    throw InputError("--cluster needs two ranks or more, as in: mpirun -n 3 inarow ...");
  }
  const Rules rules = arguments.written_notation().rules;
  const EngineOptions& options = arguments.solver;
  if (link->rank() != 0) {
    cluster::work_for_coordinator(*link, rules, options, interrupted());
    return status_after(false);
  }
  const cluster::WorkerShutdown shutdown(*link);
  const auto store = open_store(arguments.store, rules);
  cluster::Coordinator coordinator(
      *link, rules, options.algorithm, store,
      arguments.job_nodes.value_or(cluster::Coordinator::kUsualJobNodes));
  return work(coordinator, store);
}

}  // namespace inarow::app
