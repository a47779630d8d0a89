#include <malloc.h>

#include <filesystem>

#include "app/console.hpp"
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
  const auto& [host, wanted_port, other_names, proof_files] = arguments.serve;
  const bool is_everywhere = host == "0.0.0.0" || host == "::";
  server::HostNames hosts{{"localhost", "127.0.0.1", "::1", lowercase(host)}, is_everywhere};
  for (const std::string& name : other_names) hosts.names.insert(lowercase(name));

  server::Calls::Proofs proofs;
  for (const std::string& path : proof_files) {
    // A client learns the file's name, and not where it lies.
    const std::string name = std::filesystem::path(path).filename();
    if (!proofs.try_emplace(name, read_playable_proof(path, arguments)).second)
      throw InputError(fmt::format("two proofs are named '{}'", printable(name)));
  }

  server::Calls calls(arguments.solver, arguments.time_limit.value_or(kDefaultSeconds),
                      std::move(proofs));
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
