#include "app/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <csignal>
#include <system_error>
#include <utility>

#include "formats/interruptible_writer.hpp"

namespace inarow::app {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::atomic<bool> interrupt_flag = false;
std::atomic<int> first_signal = SIGINT;

void write_error(std::string_view text) {
  static InterruptibleWriter writer(STDERR_FILENO, &interrupt_flag);
  writer.write(text);
}

/// A line that wraps could not be erased.
std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// Between its parts, if it can be.
std::string_view cut_to_fit(std::string_view text, std::size_t width) {
  return text.size() <= width ? text : text.substr(0, std::min(width, text.rfind(", ", width)));
}

std::string rough_time(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(1.0, seconds));
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void catch_interrupts() {
  // Without SA_RESTART, a signal also ends a wait to open a named pipe.
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    if (!interrupt_flag) first_signal = signal;
    interrupt_flag = true;
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    // That is how nohup works.
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // A file that passes its size limit is then an error that can be reported and cleared up.
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGXFSZ, &action, nullptr);
}

int interrupting_signal() { return first_signal; }

const std::atomic<bool>& interrupted() { return interrupt_flag; }

Status status_after(bool stopped) {
  if (interrupted()) return Status::interrupted;
  return stopped ? Status::limit_reached : Status::done;
}

void print(std::string_view text) {
  static InterruptibleWriter writer(STDOUT_FILENO, &interrupt_flag);
  // After an interrupt there are results to save, whether or not anybody still reads.
  if (writer.write(text) || interrupted()) return;
  throw LimitError("cannot write to standard output: " + std::generic_category().message(errno));
}

void print_json(const Json& object) { print(json_text(object) + '\n'); }

bool output_is_terminal() {
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  return is_terminal;
}

void complain(std::string_view message) { write_error(fmt::format("inarow: {}\n", message)); }

void say_how_it_is_read(const PositionFile& file) {
  if (isatty(STDERR_FILENO) != 0) complain(file.description());
}

void complain_of(const PositionRecord& record) {
  complain(without_formulas(
      record.ends_file
          ? record.place +
                ": stopped at a 0 among numbers that count from 1. The earlier answers are "
                "suspect: --zero-based may be meant"
          : fmt::format("{}: {}: {}", record.place, record.word,
                        record.board && record.error.empty() ? record.label_error : record.error)));
}

ProgressLine::ProgressLine(bool asked_for)
    : on_terminal_(isatty(STDERR_FILENO) != 0), is_shown_(on_terminal_ || asked_for) {}

void ProgressLine::show(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (!is_shown_ || Clock::now() < next_) return;
  next_ = Clock::now() + std::chrono::milliseconds(on_terminal_ ? 200 : 1000);
  has_text_ = on_terminal_;
  write_error(on_terminal_ ? fmt::format("{}{}", kEraseLine, cut_to_fit(text, terminal_width() - 1))
                           : fmt::format("{}\n", text));
}

void ProgressLine::advise(const std::function<std::vector<std::string>()>& lines) {
  const std::lock_guard lock(mutex_);
  if (!on_terminal_ || Clock::now() < advice_due_ || std::exchange(has_advised_, true)) return;
  for (const std::string& line : lines())
    write_error(fmt::format("{}inarow: {}\n", kEraseLine, line));
}

void ProgressLine::clear() {
  const std::lock_guard lock(mutex_);
  if (has_text_) write_error(kEraseLine);
  has_text_ = false;
}

std::string share_done(std::uint64_t done, std::uint64_t total, double seconds) {
  const double left = seconds * static_cast<double>(total - done) / static_cast<double>(done);
  return fmt::format("{} of {} ({}%), about {} left", with_commas(done), with_commas(total),
                     100 * done / total, rough_time(left));
}

/// The end may not fit a terminal, so what matters most comes first.
std::string describe(const Progress& progress) {
  const auto& forecast = progress.forecast;
  return fmt::format(
      "score {} to {}, {}, {} nodes, {:.1f}M nodes/s, table {:.0f}% full",
      progress.bounds.lower.value, progress.bounds.upper.value,
      forecast
          ? fmt::format("{}about {:.0f}% done, {} to {} left",
                        forecast->is_of_one_step ? "this step " : "",
                        std::floor(100 * forecast->share_done), rough_time(forecast->least_seconds),
                        rough_time(std::ceil(forecast->most_seconds)))
          : "cannot tell the time left",
      with_commas(progress.nodes), static_cast<double>(progress.nodes) / progress.seconds / 1e6,
      100 * progress.table_fill);
}

}  // namespace inarow::app
