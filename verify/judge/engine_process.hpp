#pragma once

#include <sys/types.h>

#include <optional>
#include <stdexcept>
#include <string>

namespace inarow {

/// An outside engine hung, ended or flooded its output.
class EngineFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An outside engine wrote a line that makes no sense.
class WrongAnswer : public EngineFault {
 public:
  WrongAnswer(std::string_view line, std::string_view why);
};

/// A shell command that reads lines and writes lines. It ends, with all its children, when this
/// object does or when the program is interrupted. At most two run at a time.
class EngineProcess {
 public:
  enum class Lines {
    plain,       ///< They end with LF.
    of_gomocup,  ///< Ours end with CR LF. The engine's end with CR or LF, and a long one is cut.
  };

  /// Throws EngineFault.
  explicit EngineProcess(const std::string& command, Lines lines = Lines::plain);
  EngineProcess(EngineProcess&&) = delete;
  ~EngineProcess();

  /// Queues a line, which is written while `receive` waits.
  void send(const std::string& line) { unsent_ += line + (lines_ == Lines::plain ? "\n" : "\r\n"); }

  /// The next line, or nothing if none comes in time. Throws EngineFault.
  std::optional<std::string> receive(double seconds);

  /// Whether the engine has written something that has not been received, or does so in this time.
  bool has_output(double seconds);

  /// Writes what is queued, and gives the engine so long to end by itself.
  void wait_for_end(double seconds);

 private:
  /// False at the end of the engine's output.
  bool exchange(double seconds);
  std::string describe_end() const;

  Lines lines_;
  pid_t group_ = 0;
  int to_engine_ = -1;
  int from_engine_ = -1;
  std::string unsent_;
  std::string unread_;
};

}  // namespace inarow
