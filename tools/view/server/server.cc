#include "tools/view/server/server.h"

#include <httplib.h>

#include <algorithm>
#include <cctype>
#include <mutex>
#include <optional>
#include <random>
#include <string_view>
#include <utility>

#include "tools/common/json_line.h"
#include "tools/view/server/page_files.h"
#include "tools/view/server/stop_signals.h"

namespace tusk::tools::view {
namespace {

constexpr char kLoopback[] = "127.0.0.1";
constexpr char kJson[] = "application/json";
constexpr std::string_view kApi = "/api/";
constexpr std::size_t kMaxBodyBytes = std::size_t{1} << 20;

struct Reply {
  int status = 200;
  std::string type{};
  std::string body{};
};

Reply Refusal(int status, const std::string& message) {
  return {status, kJson, JsonLine().Add("error", message).str()};
}

std::string LowerHeader(const httplib::Request& request, const char* name) {
  std::string value = request.get_header_value(name);
  std::transform(value.begin(), value.end(), value.begin(),
                 [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  return value;
}

// Any port passes, so that a tunnel may use another. It is the name that DNS rebinding gets wrong.
bool NamesLoopback(std::string_view host) {
  const std::string_view name = host.substr(0, host.find(':'));
  return (name == kLoopback || name == "localhost") &&
         host.find_first_not_of("0123456789", name.size() + 1) == std::string_view::npos;
}

std::optional<Reply> RefuseStrangers(const httplib::Request& request) {
  const std::string host = LowerHeader(request, "Host");
  if (!NamesLoopback(host)) return Refusal(403, "the Host must be 127.0.0.1 or localhost");
  if (request.has_header("Origin") && LowerHeader(request, "Origin") != "http://" + host) {
    return Refusal(403, "the Origin must be the viewer's own page");
  }
  // A form on another site cannot send this type, even from a browser that omits the Origin.
  const std::string type = LowerHeader(request, "Content-Type");
  if (request.method == "POST" && type.substr(0, type.find(';')) != kJson) {
    return Refusal(415, "the Content-Type must be application/json");
  }
  return std::nullopt;
}

Reply FileReply(std::string_view name) {
  const std::string_view bytes = PageFile(name);
  if (bytes.empty()) return Refusal(404, "there is no such page");
  const char* type = "text/html; charset=utf-8";
  if (name.ends_with(".js")) type = "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) type = "text/css; charset=utf-8";
  if (name.ends_with(".svg")) type = "image/svg+xml";
  return {200, type, std::string(bytes)};
}

// `run` tells this program from an earlier one on the same port, whose pages may still be open.
Reply Answer(Sessions& sessions, const std::string& run, const httplib::Request& request) {
  if (std::optional<Reply> refusal = RefuseStrangers(request)) return *std::move(refusal);
  const std::string_view path = request.path;
  const bool is_call = request.method == "POST";
  if (!is_call && path != "/metrics")
    return FileReply(path.size() <= 1 ? "index.html" : path.substr(1));
  if (is_call && !path.starts_with(kApi)) return Refusal(404, "there is no such call");
  if (path == "/api/run") return {200, kJson, JsonLine().Add("run", run).str()};
  if (request.has_param("run") && request.get_param_value("run") != run) {
    return Refusal(409, "tusk view has been started anew");
  }
  const Result<Session*> session = sessions.Find(request.get_param_value("scene"));
  if (!session) return Refusal(404, session.error().message);
  if (!is_call) return {200, "text/plain; version=0.0.4", (*session)->Prometheus()};
  Result<std::string> answer = (*session)->Call(path.substr(kApi.size()), request.body);
  return answer ? Reply{200, kJson, *std::move(answer)} : Refusal(400, answer.error().message);
}

// Through a provider, which the library does not compress: that would take longer than a frame.
void Send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  const std::size_t size = reply.body.size();
  response.set_content_provider(
      size, reply.type,
      [body = std::move(reply.body)](std::size_t at, std::size_t count, httplib::DataSink& sink) {
        return at <= body.size() && count <= body.size() - at && sink.write(&body[at], count);
      });
}

void Harden(httplib::Server& server) {
  server.set_default_headers({
      {"Content-Security-Policy",
       "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  });
  server.set_payload_max_length(kMaxBodyBytes);
  // The library leaves the body of some bad requests unread. On a connection that stayed open, it
  // would pass for the next request, with whatever Host and Origin its sender chose.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(
      1);  // Stopping waits for the connections that a browser keeps spare.
  // The library's default, SO_REUSEPORT, would let two viewers share a port and split its requests.
  server.set_socket_options([](auto socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&on), sizeof on);
  });
}

}  // namespace

Result<> Serve(Sessions& sessions, int port,
               const std::function<void(const std::string&)>& on_ready) {
  httplib::Server server;
  Harden(server);
  server.set_tcp_nodelay(true);
  const std::string run = std::to_string(std::random_device()());
  std::mutex turn;
  const auto handle = [&](const httplib::Request& request, httplib::Response& response) {
    const std::lock_guard lock(turn);
    Send(Answer(sessions, run, request), response);
  };
  server.Get("/.{0,64}", handle).Post("/.{0,64}", handle);

  const int bound = port == 0 ? server.bind_to_any_port(kLoopback)
                              : (server.bind_to_port(kLoopback, port) ? port : -1);
  if (bound < 0) {
    return Error{"cannot listen on port " + std::to_string(port) + ": it is in use, or reserved"};
  }
  const StopSignals signals([&server] {
    const bool running = server.is_running();
    if (running) server.stop();
    return running;
  });
  on_ready(std::string("http://") + kLoopback + ":" + std::to_string(bound) + "/");
  if (!server.listen_after_bind()) return Error{"the server could accept no more connections"};
  return {};
}

}  // namespace tusk::tools::view
