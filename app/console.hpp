#pragma once

#include <fmt/format.h>

#include <chrono>
#include <mutex>

#include "app/commands.hpp"
#include "formats/json.hpp"
#include "formats/text.hpp"

namespace inarow::app {

/// From now on Ctrl-C, SIGTERM and SIGHUP set `interrupted`.
void catch_interrupts();
int interrupting_signal();
const std::atomic<bool>& interrupted();

/// The status of work that may have been cut short.
Status status_after(bool stopped);

/// Writes to standard output at once. Throws LimitError if it cannot.
void print(std::string_view text);
void print_json(const Json& object);

bool output_is_terminal();

/// Writes a line to standard error.
void complain(std::string_view message);

/// One line on standard error, if that is a terminal.
void say_how_it_is_read(const PositionFile& file);

/// Says that a line of a file was not read, and if so, that the file was given up there.
void complain_of(const PositionRecord& record);

/// A line of status on standard error: rewritten in place on a terminal, and elsewhere written once
/// a second if it was asked for. Any thread may use it.
class ProgressLine {
 public:
  explicit ProgressLine(bool asked_for);
  ProgressLine(ProgressLine&&) = delete;
  ~ProgressLine() { clear(); }

  bool is_shown() const { return is_shown_; }
  void show(std::string_view text);

  /// Lines that stay. They are written once, on a terminal, when the run has passed ten seconds.
  void advise(const std::function<std::vector<std::string>()>& lines);

  /// Makes room for other output.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool is_shown_;
  std::mutex mutex_;
  bool has_text_ = false;
  bool has_advised_ = false;
  Clock::time_point advice_due_ = Clock::now() + std::chrono::seconds(10);
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(200);
};

/// Such as `1,200 of 5,478 (21%), about 3 min left`.
std::string share_done(std::uint64_t done, std::uint64_t total, double seconds);

std::string describe(const Progress& progress);

}  // namespace inarow::app
