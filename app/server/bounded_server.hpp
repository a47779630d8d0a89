#pragma once

#include <httplib.h>

namespace inarow::server {

/// cpp-httplib reads headers and chunked bodies of any size, for as long as they keep coming. This
/// gives each connection one request, of bounded size, that must arrive in bounded time.
class BoundedServer : public httplib::Server {
 public:
  static constexpr std::size_t kMaxBodyBytes = 64 << 10;

  BoundedServer();

  /// The port, which the system chooses if `port` is 0. Throws InputError.
  int bind(const std::string& host, int port);

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace inarow::server
