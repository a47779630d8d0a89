#include "app/server/routes.hpp"

#include <arpa/inet.h>

#include "api/error.hpp"

namespace inarow::server {
namespace {

using calls::Busy;
using calls::Calls;
using Response = Connection::Response;
using HttpRequest = Connection::HttpRequest;
using HttpStatus = http::status;

const std::map<std::string_view, std::string_view>& page_files() {
  static const std::map<std::string_view, std::string_view> files{
#include "page_files.inc"
  };
  return files;
}

Response response_of(HttpStatus status, const char* type, std::string body = "") {
  Response response(status, 11, std::move(body));
  response.set(http::field::content_type, type);
  response.set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'");
  response.set("X-Content-Type-Options", "nosniff");
  response.set(http::field::cache_control, "no-cache");
  return response;
}

Response json_response(HttpStatus status, const Json& object) {
  return response_of(status, "application/json", json_text(object) + '\n');
}

Response refusal(HttpStatus status, const char* code, const std::string& cause) {
  return json_response(status, {{"error", cause}, {"code", code}});
}

Response unreadable(Connection::Read read) {
  return read == Connection::Read::too_slow
             ? refusal(HttpStatus::bad_request, "too_slow", "the request is too slow")
             : refusal(HttpStatus::bad_request, "bad_request",
                       "the request is malformed or too large");
}

std::string path_of(const HttpRequest& request) {
  const std::string target(request.target());
  return target.substr(0, target.find('?'));
}

bool is_allowed(const HostNames& hosts, const std::string& host_and_port) {
  const bool is_ipv6 = host_and_port.starts_with('[');
  const std::size_t end = std::min(host_and_port.find(is_ipv6 ? ']' : ':'), host_and_port.size());
  const std::string host = lowercase(host_and_port.substr(0, end).substr(is_ipv6 ? 1 : 0));
  const std::string port =
      host_and_port.substr(std::min(end + (is_ipv6 ? 1 : 0), host_and_port.size()));
  if (!port.empty() && (port.front() != ':' || !parse_count(port.substr(1)))) return false;
  in6_addr address{};
  return hosts.names.contains(host) ||
         (hosts.any_address &&
          inet_pton(is_ipv6 ? AF_INET6 : AF_INET, host.c_str(), &address) == 1);
}

/// The refusal of a request whose body has not been read, if it gets one.
std::optional<Response> guard(const HostNames& hosts, const HttpRequest& request) {
  const auto has = [&](http::field name) { return request.count(name) > 0; };
  const std::string host(request[http::field::host]);
  if (!is_allowed(hosts, host)) {
    return refusal(HttpStatus::forbidden, "foreign",
                   fmt::format("the Host '{}' is foreign; see --allow-host", printable(host)));
  }
  const std::string origin(request[http::field::origin]);
  if (has(http::field::origin) && origin != "http://" + host && origin != "https://" + host)
    return refusal(HttpStatus::forbidden, "foreign",
                   fmt::format("the Origin '{}' is foreign", printable(origin)));

  const bool is_call = path_of(request).starts_with("/api/");
  const http::verb method = request.method();
  if (is_call ? method != http::verb::post
              : method != http::verb::get && method != http::verb::head) {
    Response response = refusal(HttpStatus::method_not_allowed, "bad_request",
                                is_call ? "the API takes POST" : "the page takes GET");
    response.set(http::field::allow, is_call ? "POST" : "GET, HEAD");
    return response;
  }
  const auto length = parse_count(std::string(request[http::field::content_length]));
  if (is_call && (!length || has(http::field::transfer_encoding)))
    return refusal(HttpStatus::length_required, "bad_request",
                   "a call needs a body, and its Content-Length");
  if (length > static_cast<int>(Connection::kMaxBodyBytes)) {
    return refusal(HttpStatus::payload_too_large, "bad_request",
                   fmt::format("the body is over {} bytes", Connection::kMaxBodyBytes));
  }
  if (has(http::field::content_encoding) ||
      request[http::field::content_type].starts_with("multipart/"))
    return refusal(HttpStatus::unsupported_media_type, "bad_request",
                   "the body must be plain JSON");
  return std::nullopt;
}

Response page(const std::string& path) {
  const std::string name = path == "/" ? "index.html" : path.substr(path.starts_with('/') ? 1 : 0);
  const auto file = page_files().find(name);
  if (file == page_files().end())
    return refusal(HttpStatus::not_found, "not_found", "there is no such page");
  const char* const type = name.ends_with(".js")    ? "text/javascript; charset=utf-8"
                           : name.ends_with(".css") ? "text/css; charset=utf-8"
                           : name.ends_with(".svg") ? "image/svg+xml"
                                                    : "text/html; charset=utf-8";
  return response_of(HttpStatus::ok, type, std::string(file->second));
}

/// While it has nothing to send, the search sends spaces: a failed write shows that the client has
/// gone, and stops it.
void stream(Connection& connection, const Calls::Search& search,
            const std::atomic<bool>& shutdown) {
  if (!connection.send_head(response_of(HttpStatus::ok, "application/x-ndjson"))) return;
  std::atomic<bool> stop = false;
  const auto write = [&](const std::string& text) {
    if (stop || shutdown || !connection.send_chunk(text)) stop = true;
  };
  const auto send = [&](const Json& object) { write(json_text(object) + '\n'); };
  try {
    search({.interrupt = &stop, .on_progress = [&](const Progress& /*now*/) { write(" "); }}, send);
  } catch (const std::exception& error) {
    send(api::error_json(error));
  }
  if (!stop) connection.send_last_chunk();
}

void answer_call(Connection& connection, Calls& calls, std::string_view name,
                 const std::atomic<bool>& shutdown) {
  std::optional<Calls::Answer> answer;
  try {
    answer = calls.answer(name, connection.request().body());
  } catch (const InputError& error) {
    return connection.send(json_response(HttpStatus::bad_request, api::error_json(error)));
  } catch (const Busy& busy) {
    Response response = refusal(HttpStatus::service_unavailable, "busy", busy.what());
    response.set(http::field::retry_after, "1");
    return connection.send(response);
  } catch (const std::exception& error) {
    return connection.send(
        json_response(HttpStatus::internal_server_error, api::error_json(error)));
  }
  if (!answer)
    return connection.send(refusal(HttpStatus::not_found, "not_found", "there is no such call"));
  if (const Json* const reply = std::get_if<Json>(&*answer))
    return connection.send(json_response(HttpStatus::ok, *reply));
  stream(connection, std::get<Calls::Search>(*answer), shutdown);
}

}  // namespace

void answer(Connection& connection, Calls& calls, const HostNames& hosts,
            const std::atomic<bool>& shutdown) {
  const auto has_arrived = [&](Connection::Read read) {
    if (read != Connection::Read::done && read != Connection::Read::closed)
      connection.send(unreadable(read));
    return read == Connection::Read::done;
  };
  if (!has_arrived(connection.read_headers())) return;
  if (const auto refused = guard(hosts, connection.request())) return connection.send(*refused);
  constexpr std::string_view kApi = "/api/";
  const std::string path = path_of(connection.request());
  if (!path.starts_with(kApi)) return connection.send(page(path));
  if (has_arrived(connection.read_body()))
    answer_call(connection, calls, path.substr(kApi.size()), shutdown);
}

}  // namespace inarow::server
