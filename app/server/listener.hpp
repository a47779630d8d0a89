#pragma once

#include <functional>

#include "app/server/connection.hpp"

namespace inarow::server {

/// Accepts connections, and gives each a thread as far as threads can be had.
class Listener {
 public:
  /// The system chooses the port if it is 0. Throws InputError.
  Listener(const std::string& host, int port);

  int port() const { return acceptor_.local_endpoint().port(); }

  /// Returns once `shutdown` is set, and the connections have ended.
  void run(const std::function<void(Connection&)>& answer, const std::atomic<bool>& shutdown);

 private:
  /// Null if `shutdown` comes first, or if there is no room for one more now.
  std::unique_ptr<Connection> accept(const std::atomic<bool>& shutdown,
                                     const std::function<void()>& on_idle);

  boost::asio::io_context context_{1};
  boost::asio::ip::tcp::acceptor acceptor_{context_};
};

}  // namespace inarow::server
