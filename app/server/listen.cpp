#include <fmt/core.h>
#include <malloc.h>

#include <thread>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/server/routes.hpp"
#include "formats/text.hpp"

namespace inarow::app {

/// The entry of the module that `serve` loads.
extern "C" Status inarow_listen(const Arguments& arguments) {
#ifdef M_ARENA_MAX
  // Otherwise each connection's thread keeps as much memory as it has ever used.
  mallopt(M_ARENA_MAX, 2);
#endif
  constexpr double kDefaultSeconds = 10;
  const auto& [host, wanted_port, other_names] = arguments.serve;
  const bool is_everywhere = host == "0.0.0.0" || host == "::";
  server::HostNames hosts{{"localhost", "127.0.0.1", "::1", lowercase(host)}, is_everywhere};
  for (const std::string& name : other_names) hosts.names.insert(lowercase(name));

  server::Api api(arguments.solver, arguments.time_limit.value_or(kDefaultSeconds));
  server::BoundedServer server;
  add_routes(server, api, hosts, interrupted());
  const int port = server.bind(host, wanted_port);
  const std::string url = fmt::format(
      "http://{}:{}/", host.find(':') == host.npos ? host : fmt::format("[{}]", host), port);
  print(arguments.json ? json_text({{"url", url}, {"port", port}}) + '\n'
                       : fmt::format("Serving {} until Ctrl-C\n", url));

  const std::jthread watcher([&](const std::stop_token& has_ended) {
    while (!has_ended.stop_requested()) {
      if (interrupted()) server.stop();
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  });
  server.listen_after_bind();
  if (!interrupted()) throw LimitError("the server could not go on listening");
  return Status::interrupted;
}

}  // namespace inarow::app
