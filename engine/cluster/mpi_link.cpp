// A module of its own, so that the program starts quickly and runs where MPI is not installed.

#include <mpi.h>

#include <list>

#include "engine/cluster/link.hpp"

namespace inarow::cluster {
namespace {

/// MPI's default for any error is to end the whole run, which the store makes harmless.
class MpiLink final : public Link {
 public:
  MpiLink() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }

  MpiLink(MpiLink&&) = delete;

  ~MpiLink() override {
    for (Outgoing& each : outgoing_) MPI_Wait(&each.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }

  void send(int receiver, std::string bytes) override {
    Outgoing& message = outgoing_.emplace_back(Outgoing{std::move(bytes), MPI_REQUEST_NULL});
    MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, receiver, 0,
              MPI_COMM_WORLD, &message.request);
  }

  std::optional<Received> poll() override {
    outgoing_.remove_if([](Outgoing& each) {
      int is_sent = 0;
      MPI_Test(&each.request, &is_sent, MPI_STATUS_IGNORE);
      return is_sent != 0;
    });
    int has_arrived = 0;
    MPI_Status status;
    // One probe may only bring a message in, for the next to find.
    for (int probe = 0; probe < 2 && has_arrived == 0; ++probe) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_arrived, &status);
    }
    if (has_arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Received received{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(received.bytes.data(), size, MPI_BYTE, received.sender, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return received;
  }

 private:
  struct Outgoing {
    std::string bytes;
    MPI_Request request;
  };

  int rank_ = 0;
  int ranks_ = 0;
  std::list<Outgoing> outgoing_;
};

}  // namespace
}  // namespace inarow::cluster

extern "C" inarow::cluster::Link* inarow_join_cluster() { return new inarow::cluster::MpiLink; }
