#pragma once

#include <set>
#include <string>

#include "app/calls/calls.hpp"
#include "app/server/connection.hpp"

namespace inarow::server {

/// The names by which the server may be called. Any other could be a foreign page's own name,
/// pointed at this machine.
struct HostNames {
  std::set<std::string> names;
  bool any_address = false;  ///< A numeric address cannot be pointed elsewhere.
};

/// Answers a connection's request with the page, a call's reply or a refusal. A search stops when
/// `shutdown` is set.
void answer(Connection& connection, calls::Calls& calls, const HostNames& hosts,
            const std::atomic<bool>& shutdown);

}  // namespace inarow::server
