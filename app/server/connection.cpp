#include "app/server/connection.hpp"

#include <boost/asio/write.hpp>

namespace inarow::server {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using std::chrono::milliseconds;

constexpr std::size_t kMaxHeaderBytes = 64 << 10;
constexpr std::chrono::seconds kTimeToArrive{5};
constexpr std::chrono::seconds kTimeToWrite{5};

}  // namespace

Connection::Connection(const std::atomic<bool>& shutdown) : shutdown_(shutdown) {
  parser_.header_limit(kMaxHeaderBytes);
  // The routes refuse a long body by its Content-Length, with their own words.
  parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
}

error_code Connection::wait_for(const auto& start) {
  std::optional<error_code> result;
  start([&result](error_code error, std::size_t /*bytes*/) { result = error; });
  error_code ignored;
  for (context_.restart(); !result; context_.run_one_for(milliseconds(50))) {
    // The socket stays open, so that a slow client can still be told why it is refused.
    if (shutdown_ || std::chrono::steady_clock::now() > deadline_) socket_.cancel(ignored);
  }
  return *result;
}

Connection::Read Connection::outcome_of(const error_code& error) const {
  if (!error) return Read::done;
  if (shutdown_ || error == http::error::end_of_stream) return Read::closed;
  return error == asio::error::operation_aborted ? Read::too_slow : Read::malformed;
}

Connection::Read Connection::read_headers() {
  deadline_ = std::chrono::steady_clock::now() + kTimeToArrive;
  error_code ignored;
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  return outcome_of(
      wait_for([&](auto done) { http::async_read_header(socket_, buffer_, parser_, done); }));
}

Connection::Read Connection::read_body() {
  if (parser_.is_done()) return Read::done;
  if (boost::beast::iequals(request()[http::field::expect], "100-continue")) {
    const Response go_on{http::status::continue_, 11};
    if (!write([&](auto done) { http::async_write(socket_, go_on, done); })) return Read::closed;
  }
  return outcome_of(
      wait_for([&](auto done) { http::async_read(socket_, buffer_, parser_, done); }));
}

bool Connection::write(const auto& start) {
  deadline_ = std::chrono::steady_clock::now() + kTimeToWrite;
  return !wait_for(start);
}

void Connection::send(Response response) {
  response.keep_alive(false);
  response.prepare_payload();
  if (parser_.is_header_done() && request().method() == http::verb::head) response.body().clear();
  write([&](auto done) { http::async_write(socket_, std::as_const(response), done); });
}

bool Connection::send_head(const Response& head) {
  Response chunked = head;
  chunked.keep_alive(false);
  chunked.chunked(true);
  http::response_serializer<http::string_body> serializer(chunked);
  return write([&](auto done) { http::async_write_header(socket_, serializer, done); });
}

bool Connection::send_chunk(std::string_view text) {
  const auto chunk = http::make_chunk(asio::const_buffer(text.data(), text.size()));
  return write([&](auto done) { asio::async_write(socket_, chunk, done); });
}

void Connection::send_last_chunk() {
  const auto chunk = http::make_chunk_last();
  write([&](auto done) { asio::async_write(socket_, chunk, done); });
}

void Connection::close() {
  error_code error;
  socket_.shutdown(asio::ip::tcp::socket::shutdown_send, error);
  if (parser_.is_done()) return;
  deadline_ = std::chrono::steady_clock::now() + milliseconds(500);
  for (std::array<char, 16384> unread;
       !error && !shutdown_ && std::chrono::steady_clock::now() < deadline_;)
    error = wait_for([&](auto done) { socket_.async_read_some(asio::buffer(unread), done); });
}

}  // namespace inarow::server
