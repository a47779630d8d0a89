#pragma once

#include <optional>
#include <string>

#include "inarow/board.hpp"
#include "verify/judge/engine_process.hpp"

namespace inarow {

/// The manager's side of Gomocup's protocol. Each position is a game of its own.
class GomocupClient {
 public:
  /// The engine is started for the first position. `seconds` is its time for a move.
  GomocupClient(std::string command, double seconds)
      : command_(std::move(command)), seconds_(seconds) {}
  GomocupClient(GomocupClient&&) = delete;
  ~GomocupClient() { end(); }

  struct Answer {
    std::string line;  ///< That should hold a move.
    double seconds;
  };

  /// Throws EngineFault.
  Answer ask(const Board& board);

 private:
  /// True if that took a new process.
  bool begin_game(const Rules& rules);
  void send_position(const Board& board);
  void send(const std::string& line) { engine_->send(line); }
  std::string receive(double seconds);
  void end();

  std::string command_;
  double seconds_;
  std::optional<EngineProcess> engine_;
};

}  // namespace inarow
