#pragma once

#include <httplib.h>

#include <set>
#include <string>

#include "app/server/api.hpp"

namespace inarow::server {

/// The names by which the server may be called. Any other could be a foreign page's own name,
/// pointed at this machine.
struct HostNames {
  std::set<std::string> names;
  bool any_address = false;  ///< A numeric address cannot be pointed elsewhere.
};

/// Adds the page, the API and the guards. Searches stop when `shutdown` is set.
void add_routes(httplib::Server& server, Api& api, const HostNames& hosts,
                const std::atomic<bool>& shutdown);

}  // namespace inarow::server
