#include "frontends/server/net/listeners.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <asio/basic_socket_acceptor.hpp>
#include <asio/generic/stream_protocol.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/host_name.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <atomic>
#include <cerrno>
#include <list>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "frontends/server/net/client_affinity.h"

namespace hivebase::server {
namespace {

using Stream = asio::generic::stream_protocol;

// The socket is taken from Asio, whose thread would otherwise be woken by every packet.
class BlockingTransport final : public Transport {
 public:
  BlockingTransport(Stream::socket socket, bool is_loopback)
      : descriptor_(socket.release()), is_loopback_(is_loopback), affinity_(descriptor_) {}
  ~BlockingTransport() override { close(descriptor_); }

  size_t ReadSome(char* buffer, size_t capacity) override {
    affinity_.BeforeWait();
    return Transfer([&] { return recv(descriptor_, buffer, capacity, 0); });
  }
  size_t WriteSome(absl::string_view bytes) override {
    // A blocking send returns only when all is sent, and stalls are noticed between returns.
    constexpr size_t kMostAtOnce = size_t{1} << 20;
    const size_t size = std::min(bytes.size(), kMostAtOnce);
    return Transfer([&] { return send(descriptor_, bytes.data(), size, MSG_NOSIGNAL); });
  }
  void Shutdown() override { shutdown(descriptor_, SHUT_RDWR); }
  void BeginCall(bool quick, bool overlapped) override {
    if (is_loopback_) affinity_.BeginCall(quick, overlapped);
  }

 private:
  template <typename Attempt>
  static size_t Transfer(Attempt attempt) {
    while (true) {
      const ssize_t count = attempt();
      if (count >= 0 || errno != EINTR) return std::max<ssize_t>(count, 0);
    }
  }

  const int descriptor_;
  const bool is_loopback_;
  ClientAffinity affinity_;
};

}  // namespace

// All but the serving of connections happens on one thread, which runs `io_`.
class Listeners::Impl {
 public:
  Impl(const ServerLimits& limits, NoteHandler note) : limits_(limits), note_(std::move(note)) {}

  ~Impl() {
    io_.stop();
    if (thread_.joinable()) thread_.join();
    for (Port& port : ports_) port.protocol.CancelCalls();
    for (Client& client : clients_) client.socket.Shutdown();
    for (Client& client : clients_) client.thread.join();
    for (const Port& port : ports_) {
      if (!port.path.empty()) unlink(port.path.c_str());
    }
  }

  // Throws std::system_error, as Asio does.
  int ListenOnTcp(const std::string& name, const std::string& host, int port, Protocol& protocol) {
    asio::error_code not_numeric;
    asio::ip::address address = asio::ip::make_address(host, not_numeric);
    if (not_numeric)
      address = asio::ip::tcp::resolver(io_)
                    .resolve(asio::ip::tcp::v4(), host, "")
                    .begin()
                    ->endpoint()
                    .address();
    asio::ip::tcp::acceptor acceptor(io_, {address, static_cast<uint16_t>(port)});
    // Accepted sockets inherit these.
    acceptor.set_option(asio::ip::tcp::no_delay(true));
    acceptor.set_option(asio::socket_base::keep_alive(true));
    const int bound = acceptor.local_endpoint().port();
    ports_.push_back(
        {name, protocol, Acceptor(std::move(acceptor)), /*path=*/"", address.is_loopback()});
    return bound;
  }

  void ListenOnFile(const std::string& name, const std::string& path, Protocol& protocol) {
    unlink(path.c_str());
    asio::local::stream_protocol::acceptor acceptor(io_, asio::local::stream_protocol());
    acceptor.bind(path);
    // Nobody can connect before listen.
    if (chmod(path.c_str(), S_IRUSR | S_IWUSR) != 0)
      throw std::system_error(errno, std::generic_category());
    acceptor.listen();
    ports_.push_back({name, protocol, Acceptor(std::move(acceptor)), path});
  }

  void Start() {
    for (Port& port : ports_) Accept(port);
    ScheduleSweep();
    thread_ = std::thread([this] { io_.run(); });
  }

 private:
  using Acceptor = asio::basic_socket_acceptor<Stream>;

  struct Port {
    std::string name;
    Protocol& protocol;
    Acceptor acceptor;
    std::string path;
    bool is_loopback = false;
    bool paused = false;
  };

  struct Client {
    Client(Stream::socket accepted, bool is_loopback)
        : socket(std::make_unique<BlockingTransport>(std::move(accepted), is_loopback)) {}

    Socket socket;
    std::thread thread;
  };

  void Accept(Port& port) {
    port.acceptor.async_accept([this, &port](asio::error_code error, Stream::socket socket) {
      // Out of descriptors, most likely. Trying again at once would spin.
      port.paused = static_cast<bool>(error);
      if (error)
        return Note(absl::StrCat(port.name, ": cannot accept a connection: ", error.message()));
      if (clients_.size() < limits_.connections) {
        StartClient(port, std::move(socket));
      } else {
        Note(absl::StrCat(port.name, ": refused a connection, as ", limits_.connections,
                          " are open"));
      }
      Accept(port);
    });
  }

  void StartClient(Port& port, Stream::socket socket) {
    const auto client = clients_.emplace(clients_.end(), std::move(socket), port.is_loopback);
    try {
      client->thread = std::thread([this, &port, client] {
        Serve(port, client->socket);
        asio::post(io_, [this, client] {
          client->thread.join();
          clients_.erase(client);
        });
      });
    } catch (const std::system_error& error) {
      clients_.erase(client);
      Note(absl::StrCat(port.name, ": refused a connection: ", error.what()));
    }
  }

  void Serve(Port& port, Socket& socket) const {
    absl::Status status;
    try {
      status = port.protocol.Serve(socket);
    } catch (const std::exception& error) {
      status = absl::InternalError(error.what());
    }
    if (!status.ok() && !absl::IsUnavailable(status))
      Note(absl::StrCat(port.name, ": dropped a connection: ", status.message()));
  }

  void ScheduleSweep() {
    timer_.expires_after(
        std::min<std::chrono::milliseconds>(std::chrono::seconds(1), limits_.stall_timeout));
    timer_.async_wait([this](asio::error_code /*error*/) {
      for (Client& client : clients_) {
        if (client.socket.IsStalled(limits_.stall_timeout)) client.socket.Shutdown();
      }
      for (Port& port : ports_) {
        port.protocol.Sweep();
        if (std::exchange(port.paused, false)) Accept(port);
      }
      ScheduleSweep();
    });
  }

  void Note(absl::string_view text) const {
    if (note_) note_(text);
  }

  ServerLimits limits_;
  NoteHandler note_;
  asio::io_context io_{1};
  asio::steady_timer timer_{io_};
  std::list<Port> ports_;
  std::list<Client> clients_;
  std::thread thread_;
};

Listeners::Listeners(const ServerLimits& limits, NoteHandler note)
    : impl_(std::make_unique<Impl>(limits, std::move(note))) {}

Listeners::~Listeners() = default;

absl::StatusOr<int> Listeners::ListenOnTcp(const std::string& name, const std::string& host,
                                           int port, Protocol& protocol) {
  const auto failure = [&](absl::string_view cause) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot listen for ", name, " on ", host, ":", port, ": ", cause));
  };
  if (port < 0 || port > UINT16_MAX) return failure("a port is a number from 0 to 65535");
  try {
    return impl_->ListenOnTcp(name, host, port, protocol);
  } catch (const std::system_error& error) {
    return failure(error.code().message());
  }
}

absl::Status Listeners::ListenOnFile(const std::string& name, const std::string& path,
                                     Protocol& protocol) {
  try {
    impl_->ListenOnFile(name, path, protocol);
    return absl::OkStatus();
  } catch (const std::system_error& error) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot listen for ", name, " at ", path, ": ", error.code().message()));
  }
}

void Listeners::Start() { impl_->Start(); }

std::string ReachableHost(const std::string& bind) {
  asio::error_code error;
  const asio::ip::address address = asio::ip::make_address(bind, error);
  return !error && address.is_unspecified() ? asio::ip::host_name(error) : bind;
}

}  // namespace hivebase::server
