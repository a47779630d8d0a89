#include <malloc.h>

#include <filesystem>

#include "app/console.hpp"
#include "app/installed.hpp"
#include "app/proof_file.hpp"
#include "app/server/listener.hpp"
#include "app/server/routes.hpp"

namespace inarow::app {

Status serve(const Arguments& arguments) {
#ifdef M_ARENA_MAX
  // Otherwise each connection's thread keeps as much memory as it has ever used.
  if (!address_space_limit()) mallopt(M_ARENA_MAX, 2);
#endif
  constexpr double kDefaultSeconds = 10;
  const auto& [host, wanted_port, other_names, proof_files, searches] = arguments.serve;
  const bool is_everywhere = host == "0.0.0.0" || host == "::";
  server::HostNames hosts{{"localhost", "127.0.0.1", "::1", lowercase(host)}, is_everywhere};
  for (const std::string& name : other_names) hosts.names.insert(lowercase(name));

  calls::SolverPool pool(arguments.solver, searches, installed_book());
  calls::Calls calls(pool, arguments.time_limit.value_or(kDefaultSeconds));
  // A client learns the file's name, and not where it lies.
  for (const std::string& path : proof_files)
    calls.add_proof(std::filesystem::path(path).filename(), read_playable_proof(path, arguments));

  server::Listener listener(host, wanted_port);
  const int port = listener.port();
  const std::string url = fmt::format(
      "http://{}:{}/", host.find(':') == host.npos ? host : fmt::format("[{}]", host), port);
  print(arguments.json ? json_text({{"url", url}, {"port", port}}) + '\n'
                       : fmt::format("Serving {} until Ctrl-C\n", url));

  listener.run(
      [&](server::Connection& connection) { answer(connection, calls, hosts, interrupted()); },
      interrupted());
  return Status::interrupted;
}

}  // namespace inarow::app
