#include "verify/judge/engine_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <system_error>
#include <thread>

#include "core/stopwatch.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

constexpr std::size_t kMaxLine = 65536;
constexpr std::size_t kKeptOfLongLine = 256;

constexpr std::array<int, 3> kEndingSignals{SIGINT, SIGTERM, SIGHUP};

std::array<std::atomic<pid_t>, 2> running_groups{};
std::atomic<bool> is_ending = false;
std::array<struct sigaction, NSIG> outer_actions;

/// The engine has a process group of its own, which the terminal's Ctrl-C does not reach.
void end_engine_and_pass_on(int signal) {
  is_ending = true;
  for (const pid_t group : running_groups) {
    if (group != 0) kill(-group, SIGKILL);
  }
  sigaction(signal, &outer_actions[signal], nullptr);
  std::raise(signal);
}

void watch_signals() {
  for (const int signal : kEndingSignals) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN || action.sa_handler == end_engine_and_pass_on) continue;
    outer_actions[signal] = action;
    std::signal(signal, end_engine_and_pass_on);
  }
}

std::string excerpt_of(std::string_view line) {
  std::string words;
  for (const std::string_view word : split(line.substr(0, 80)))
    words += fmt::format("{}{}", words.empty() ? "" : " ", printable(word));
  return words;
}

/// How a child has ended, if it has. It can still be waited for.
std::optional<siginfo_t> end_of(pid_t child) {
  siginfo_t end{};
  waitid(P_PID, child, &end, WEXITED | WNOHANG | WNOWAIT);
  return end.si_pid != 0 ? std::optional(end) : std::nullopt;
}

int spawn_shell(pid_t& child, std::string command, int input, int output) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> words{shell.data(), flag.data(), command.data(), nullptr};
  const int error = posix_spawn(&child, "/bin/sh", &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

WrongAnswer::WrongAnswer(std::string_view line, std::string_view why)
    : EngineFault(fmt::format("answered '{}', {}", excerpt_of(line), why)) {}

EngineProcess::EngineProcess(const std::string& command, Lines lines) : lines_(lines) {
  std::signal(SIGPIPE, SIG_IGN);
  watch_signals();
  std::array<int, 2> input{-1, -1};
  std::array<int, 2> output{-1, -1};
  const bool has_pipes =
      pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0;
  const int error = has_pipes ? spawn_shell(group_, command, input[0], output[1]) : errno;
  close(input[0]);
  close(output[1]);
  to_engine_ = input[1];
  from_engine_ = output[0];
  if (error != 0) {
    close(to_engine_);
    close(from_engine_);
    throw EngineFault("could not be started: " + std::generic_category().message(error));
  }
  running_groups[running_groups[0] == 0 ? 0 : 1] = group_;
  // A signal that came while the engine was starting has missed it.
  if (is_ending) kill(-group_, SIGKILL);
  fcntl(to_engine_, F_SETFL, O_NONBLOCK);
}

EngineProcess::~EngineProcess() {
  kill(-group_, SIGKILL);
  running_groups[running_groups[0] == group_ ? 0 : 1] = 0;
  close(to_engine_);
  close(from_engine_);
  waitpid(group_, nullptr, 0);
}

std::optional<std::string> EngineProcess::receive(double seconds) {
  const char* const ends = lines_ == Lines::plain ? "\n" : "\r\n";
  const Stopwatch clock;
  while (unread_.find_first_of(ends) == std::string::npos) {
    if (unread_.size() > kMaxLine) {
      if (lines_ == Lines::plain)
        throw EngineFault(fmt::format("wrote more than {} bytes on one line", kMaxLine));
      unread_.resize(kKeptOfLongLine);
    }
    const double left = seconds - clock.seconds();
    if (left <= 0) return std::nullopt;
    if (!exchange(left)) throw EngineFault(describe_end());
  }
  const std::string line = unread_.substr(0, unread_.find_first_of(ends));
  unread_.erase(0, line.size() + 1);
  return line;
}

void EngineProcess::wait_for_end(double seconds) {
  for (const Stopwatch clock; clock.seconds() < seconds && !end_of(group_); unread_.clear()) {
    constexpr double kSecondsBetweenLooks = 0.002;
    if (!exchange(kSecondsBetweenLooks))
      std::this_thread::sleep_for(std::chrono::duration<double>(kSecondsBetweenLooks));
  }
}

bool EngineProcess::has_output(double seconds) {
  if (unread_.empty()) exchange(seconds);
  return !unread_.empty();
}

bool EngineProcess::exchange(double seconds) {
  std::array<pollfd, 2> pipes{
      {{from_engine_, POLLIN, 0}, {unsent_.empty() ? -1 : to_engine_, POLLOUT, 0}}};
  const auto milliseconds = static_cast<int>(std::ceil(1000 * std::min(seconds, 60.0)));
  if (poll(pipes.data(), pipes.size(), milliseconds) <= 0) return true;
  if (pipes[1].revents != 0) {
    const ssize_t written = write(to_engine_, unsent_.data(), unsent_.size());
    if (written >= 0) unsent_.erase(0, written);
    if (written < 0 && errno == EPIPE) unsent_.clear();
  }
  if (pipes[0].revents == 0) return true;
  std::array<char, 4096> buffer{};
  const ssize_t got = read(from_engine_, buffer.data(), buffer.size());
  if (got > 0) unread_.append(buffer.data(), got);
  return got != 0;
}

std::string EngineProcess::describe_end() const {
  // The pipe closes a moment before the process can be waited for.
  for (int look = 0; look < 100; ++look) {
    if (const auto end = end_of(group_)) {
      return fmt::format("{} {}",
                         end->si_code == CLD_EXITED ? "ended with status" : "was killed by signal",
                         end->si_status);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return "closed its output";
}

}  // namespace inarow
