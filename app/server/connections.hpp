#pragma once

#include <httplib.h>

#include <atomic>
#include <chrono>
#include <list>
#include <thread>

namespace inarow::server {

/// A client's socket, beside cpp-httplib's own hold on it. That library reads headers of any size
/// for as long as they keep coming, so it gets a request only once they are all there.
class Connection {
 public:
  static constexpr std::size_t kMaxHeaderBytes = 64 << 10;
  static constexpr std::chrono::seconds kPatience{5};
  static constexpr const char* kUnreadable = "the request is malformed, too large or too slow";

  /// It takes the descriptor over.
  explicit Connection(int socket) : socket_(socket) {}
  Connection(Connection&&) = delete;
  ~Connection();

  /// The one that the calling thread serves.
  static const Connection& current();

  /// Runs the library's task for it, after refusing it if its headers are too large or too slow.
  void serve(const std::function<void()>& task, const std::atomic<bool>& shutdown) const;

  /// Whether the time for its request to arrive has passed.
  bool is_late() const { return Clock::now() > deadline_; }

  /// Closing with input unread would reset the connection, and could lose a refusal.
  void discard_input() const;

  void hang_up() const;
  int socket() const { return socket_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool has_input_soon() const;
  bool wait_for_headers(const std::atomic<bool>& shutdown) const;

  int socket_;
  Clock::time_point deadline_ = Clock::now() + kPatience;
};

/// The library's queue of accepted connections: a thread for each, as far as threads can be had.
/// It stops the server once `shutdown` is set.
class ConnectionThreads final : public httplib::TaskQueue {
 public:
  ConnectionThreads(httplib::Server& server, int listener, const std::atomic<bool>& shutdown)
      : server_(server), listener_(listener), shutdown_(shutdown) {}

  /// It is `void` in older versions of the library, and `bool` in newer.
  using Taken = decltype(std::declval<TaskQueue&>().enqueue({}));

  Taken enqueue(std::function<void()> task) override;
  void on_idle() override;
  void shutdown() override;

 private:
  struct Slot {
    explicit Slot(int socket) : connection(socket) {}

    Connection connection;
    std::atomic<bool> is_done = false;
    std::jthread thread;
  };

  int take_newest_socket() const;

  httplib::Server& server_;
  int listener_;
  const std::atomic<bool>& shutdown_;
  std::list<Slot> slots_;
};

}  // namespace inarow::server
