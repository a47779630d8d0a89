#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

namespace inarow::server {

namespace http = boost::beast::http;

/// One client and its one request, over Boost.Beast. Each call blocks, within a time limit and
/// until `shutdown` is set.
class Connection {
 public:
  static constexpr std::size_t kMaxBodyBytes = 64 << 10;

  using HttpRequest = http::request<http::string_body>;
  using Response = http::response<http::string_body>;

  /// How the reading of a part of the request ended.
  enum class Read { done, too_slow, malformed, closed };

  explicit Connection(const std::atomic<bool>& shutdown);

  boost::asio::ip::tcp::socket& socket() { return socket_; }

  /// The whole request must arrive within 5 s of the first call.
  Read read_headers();
  Read read_body();
  const HttpRequest& request() const { return parser_.get(); }

  void send(Response response);

  /// A reply in chunks. Each is false once the client has gone.
  bool send_head(const Response& head);
  bool send_chunk(std::string_view text);
  void send_last_chunk();

  /// Closing with input unread would reset the connection, and could lose a refusal.
  void close();

 private:
  /// Waits for the operation that `start` begins with the handler that it is given.
  boost::system::error_code wait_for(const auto& start);
  bool write(const auto& start);
  Read outcome_of(const boost::system::error_code& error) const;

  const std::atomic<bool>& shutdown_;
  boost::asio::io_context context_{1};
  boost::asio::ip::tcp::socket socket_{context_};
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace inarow::server
