#include "app/server/listener.hpp"

#include <list>
#include <thread>

#include "formats/text.hpp"
#include "parallel/machine.hpp"
#include "parallel/stack.hpp"
#include "parallel/thread.hpp"

namespace inarow::server {
namespace {

using boost::asio::ip::tcp;

struct Session {
  std::unique_ptr<Connection> connection;
  std::atomic<bool> is_done = false;
  std::unique_ptr<Thread> thread{};
};

}  // namespace

Listener::Listener(const std::string& host, int port) {
  boost::system::error_code error;
  for (const auto& address :
       tcp::resolver(context_).resolve(host, std::to_string(port), tcp::resolver::passive, error)) {
    acceptor_ = tcp::acceptor(context_);
    acceptor_.open(address.endpoint().protocol(), error);
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(address.endpoint(), error);
    if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    if (!error) return;
  }
  refuse("cannot listen on {}, port {}: {}", printable(host), port,
         error == boost::asio::error::address_in_use
             ? "the port is in use; choose another with --port"
         : error == boost::asio::error::access_denied ? "permission is denied"
                                                      : "it is not an address of this machine");
}

void Listener::run(const std::function<void(Connection&)>& answer,
                   const std::atomic<bool>& shutdown) {
  constexpr std::size_t kMostSessions = 64;
  std::list<Session> sessions;
  const auto drop_finished = [&] {
    sessions.remove_if([](const Session& each) { return each.is_done.load(); });
  };
  for (; !shutdown; drop_finished()) {
    auto connection = sessions.size() < kMostSessions ? accept(shutdown, drop_finished) : nullptr;
    if (!connection) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      continue;
    }
    Session& session = sessions.emplace_back();
    session.connection = std::move(connection);
    const auto serve = [&answer, &session] {
      try {
        answer(*session.connection);
        session.connection->close();
      } catch (const std::exception&) {
        // The client is hung up on, and the others go on.
      }
      session.connection.reset();
      session.is_done = true;
    };
    if (has_room_for_a_thread()) session.thread = Thread::start(kLeastStackBytes, serve);
    // Without a thread it is served on this one, and the next client waits.
    if (!session.thread) serve();
  }
}

std::unique_ptr<Connection> Listener::accept(const std::atomic<bool>& shutdown,
                                             const std::function<void()>& on_idle) try {
  auto connection = std::make_unique<Connection>(shutdown);
  std::optional<boost::system::error_code> result;
  acceptor_.async_accept(connection->socket(),
                         [&](boost::system::error_code error) { result = error; });
  for (context_.restart(); !result; context_.run_one_for(std::chrono::milliseconds(50))) {
    on_idle();
    if (shutdown) acceptor_.cancel();
  }
  return *result ? nullptr : std::move(connection);
} catch (const boost::system::system_error&) {
  return nullptr;  // The process is out of descriptors, until another connection ends.
}

}  // namespace inarow::server
