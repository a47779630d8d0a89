#include "app/server/connections.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "formats/json.hpp"
#include "parallel/machine.hpp"
#include "parallel/stack.hpp"

namespace inarow::server {
namespace {

using std::chrono::milliseconds;

thread_local const Connection* served = nullptr;

/// Its family and its local port, or nothing if it is no socket.
std::optional<std::pair<int, int>> local_end_of(int socket) {
  sockaddr_in6 address{};  // The port is in the same place in both families.
  socklen_t size = sizeof(address);
  if (getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size) != 0) return std::nullopt;
  return std::pair(address.sin6_family, address.sin6_port);
}

ino_t inode_of(int socket) {
  struct stat status {};
  fstat(socket, &status);
  return status.st_ino;
}

}  // namespace

Connection::~Connection() { close(socket_); }

const Connection& Connection::current() { return *served; }

void Connection::serve(const std::function<void()>& task, const std::atomic<bool>& shutdown) const {
  if (!wait_for_headers(shutdown)) {
    const std::string body = json_text({{"error", kUnreadable}}) + '\n';
    const std::string reply = fmt::format(
        "HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Type: application/json\r\n"
        "Content-Length: {}\r\n\r\n{}",
        body.size(), body);
    if (!shutdown) send(socket_, reply.data(), reply.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    discard_input();
    hang_up();
  }
  served = this;
  task();
}

void Connection::discard_input() const {
  std::array<char, 16384> bytes;
  const auto deadline = Clock::now() + milliseconds(500);
  while (Clock::now() < deadline && has_input_soon() &&
         recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT) > 0) {
  }
}

void Connection::hang_up() const { ::shutdown(socket_, SHUT_RDWR); }

bool Connection::has_input_soon() const {
  pollfd watched{socket_, POLLIN, 0};
  return poll(&watched, 1, 50) > 0;
}

bool Connection::wait_for_headers(const std::atomic<bool>& shutdown) const {
  std::string bytes(kMaxHeaderBytes, '\0');
  while (!is_late() && !shutdown) {
    if (!has_input_soon()) continue;
    const ssize_t got = recv(socket_, bytes.data(), bytes.size(), MSG_PEEK | MSG_DONTWAIT);
    if (got <= 0) return false;
    if (std::string_view(bytes.data(), got).find("\r\n\r\n") != bytes.npos) return true;
    if (got == std::ssize(bytes)) return false;
    std::this_thread::sleep_for(milliseconds(5));
  }
  return false;
}

/// The library does not say which socket a task is for. It has just accepted that one, on this
/// thread, so it is the only one on the port that has no slot.
int ConnectionThreads::take_newest_socket() const {
  std::set<ino_t> known{0, inode_of(listener_)};
  for (const Slot& slot : slots_) known.insert(inode_of(slot.connection.socket()));
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", error)) {
    const int socket = std::stoi(entry.path().filename());
    // Another thread may close its own socket between the two looks, which leaves no inode.
    if (local_end_of(socket) == local_end_of(listener_) && !known.contains(inode_of(socket)))
      return fcntl(socket, F_DUPFD_CLOEXEC, 0);
  }
  return -1;
}

ConnectionThreads::Taken ConnectionThreads::enqueue(std::function<void()> task) {
  constexpr std::size_t kMostSlots = 64;
  Slot& slot = slots_.emplace_back(take_newest_socket());
  const auto serve = [this, &slot, task = std::move(task)] {
    try {
      with_stack(kLeastStackBytes, [&] { slot.connection.serve(task, shutdown_); });
    } catch (const std::exception&) {
      slot.connection.hang_up();
    }
    slot.is_done = true;
  };
  try {
    if (has_room_for_a_thread()) slot.thread = std::jthread(serve);
  } catch (const std::system_error&) {
    // It is served on this thread, and the next client waits.
  }
  if (!slot.thread.joinable()) serve();
  for (on_idle(); slots_.size() >= kMostSlots && !shutdown_; on_idle()) {
    std::this_thread::sleep_for(milliseconds(5));
  }
  return Taken(true);
}

void ConnectionThreads::on_idle() {
  slots_.remove_if([](const Slot& slot) { return slot.is_done.load(); });
  if (shutdown_) server_.stop();
}

void ConnectionThreads::shutdown() {
  for (const Slot& slot : slots_) slot.connection.hang_up();
  slots_.clear();
}

}  // namespace inarow::server
