#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <thread>

namespace inarow::cluster {

/// How the ranks of a cluster reach each other. Messages between two ranks keep their order.
/// Nothing here waits, and one thread at a time may use it.
class Link {
 public:
  struct Received {
    int sender;
    std::string bytes;
  };

  virtual ~Link() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;
  virtual void send(int receiver, std::string bytes) = 0;
  virtual std::optional<Received> poll() = 0;

  /// MPI's own wait spins on a core. This one sleeps, for longer as the silence goes on.
  template <class Check>
  Received receive(const Check& check) {
    using std::chrono::microseconds;
    for (microseconds nap(50);; nap = std::min(2 * nap, microseconds(1000))) {
      if (auto received = poll()) return std::move(*received);
      check();
      std::this_thread::sleep_for(nap);
    }
  }
};

}  // namespace inarow::cluster
