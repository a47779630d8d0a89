#include "app/server/bounded_server.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <utility>

#include "core/errors.hpp"
#include "formats/text.hpp"

namespace inarow::server {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr int kConnections = 64;
constexpr std::size_t kMaxRequestBytes = 2 * BoundedServer::kMaxBodyBytes;
constexpr milliseconds kPatience(5000);

bool becomes_ready(int socket, short event, Clock::time_point deadline) {
  pollfd watched{socket, event, 0};
  const auto left = std::chrono::ceil<milliseconds>(deadline - Clock::now()).count();
  return left > 0 && poll(&watched, 1, static_cast<int>(left)) > 0;
}

// Which of these are virtual differs between versions of the library.
// NOLINTBEGIN(modernize-use-override)
class BoundedStream final : public httplib::Stream {
 public:
  explicit BoundedStream(int socket) : socket_(socket) {}

  bool is_readable() const { return at_ < size_ || becomes_ready(socket_, POLLIN, deadline_); }
  bool is_writable() const { return becomes_ready(socket_, POLLOUT, Clock::now() + kPatience); }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  socket_t socket() const { return socket_; }

  ssize_t read(char* into, std::size_t most) {
    if (at_ == size_) {
      if (received_ > kMaxRequestBytes || !is_readable()) return -1;
      const ssize_t got = recv(socket_, buffer_.data(), buffer_.size(), 0);
      if (got <= 0) return got;
      at_ = 0;
      received_ += size_ = got;
    }
    const std::size_t count = std::min(most, size_ - at_);
    std::copy_n(buffer_.data() + std::exchange(at_, at_ + count), count, into);
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* from, std::size_t size) {
    return is_writable() ? send(socket_, from, size, MSG_NOSIGNAL | MSG_DONTWAIT) : -1;
  }

  /// Closing with input unread would reset the connection, and could lose the reply.
  void finish() {
    shutdown(socket_, SHUT_WR);
    const auto deadline = Clock::now() + milliseconds(500);
    while (becomes_ready(socket_, POLLIN, deadline) &&
           recv(socket_, buffer_.data(), buffer_.size(), 0) > 0) {
    }
    close(socket_);
  }

 private:
  int socket_;
  Clock::time_point deadline_ = Clock::now() + kPatience;
  std::array<char, 4096> buffer_{};
  std::size_t at_ = 0;
  std::size_t size_ = 0;
  std::size_t received_ = 0;
};
// NOLINTEND(modernize-use-override)

/// Compressing a reply, or cutting it into ranges, could cost more than making it.
void ask_for_plain_reply(httplib::Request& request) {
  request.headers.erase("Accept-Encoding");
  request.ranges.clear();
}

}  // namespace

BoundedServer::BoundedServer() {
  new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
  set_payload_max_length(kMaxBodyBytes);
  set_tcp_nodelay(true);
  // The library's default, SO_REUSEPORT, would share a busy port without a word.
  set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
}

int BoundedServer::bind(const std::string& host, int port) {
  errno = 0;
  const int bound = port == 0 ? bind_to_any_port(host) : bind_to_port(host, port) ? port : -1;
  if (bound < 0) {
    throw InputError(fmt::format("cannot listen on {}, port {}: {}", printable(host), port,
                                 errno == EADDRINUSE
                                     ? "the port is in use; choose another with --port"
                                 : errno == EACCES ? "permission is denied"
                                                   : "it is not an address of this machine"));
  }
  // The library's backlog of 5 would make a burst of clients wait a second to try again.
  ::listen(svr_sock_, SOMAXCONN);
  return bound;
}

bool BoundedServer::process_and_close_socket(socket_t socket) {
  BoundedStream connection(socket);
  bool is_closed = false;
  const auto process = [&](auto& stream) {
    // Later versions of the library take the addresses too.
    if constexpr (requires { process_request(stream, true, is_closed, ask_for_plain_reply); }) {
      return process_request(stream, true, is_closed, ask_for_plain_reply);
    } else {
      return process_request(stream, "", 0, "", 0, true, is_closed, ask_for_plain_reply);
    }
  };
  const bool is_served = process(connection);
  connection.finish();
  return is_served;
}

}  // namespace inarow::server
