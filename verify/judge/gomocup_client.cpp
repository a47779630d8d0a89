#include "verify/judge/gomocup_client.hpp"

#include <fmt/format.h>

#include "core/stopwatch.hpp"
#include "formats/gomocup.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

constexpr double kSecondsToStart = 10;
constexpr double kSecondsOfGrace = 2;
constexpr double kSecondsToEnd = 1;

std::string first_word_of(std::string_view line) {
  const Words words = split(line);
  return words.empty() ? "" : lowercase(words.front());
}

}  // namespace

GomocupClient::Answer GomocupClient::ask(const Board& board) {
  const bool is_new = begin_game(board.rules());
  send(board.rules().exact ? "INFO rule 1" : "INFO rule 0");
  send(fmt::format("INFO timeout_turn {:.0f}", std::min(seconds_ * 1000, 1e9)));
  send("INFO timeout_match 0");
  send("INFO time_left 2147483647");
  send_position(board);

  const Stopwatch clock;
  const double allowed = seconds_ + (is_new ? kSecondsToStart : kSecondsOfGrace);
  std::string line = receive(allowed);
  // As in a tournament, a suggestion is always taken up. The answer to that is the move.
  while (first_word_of(line) == "suggest") {
    if (clock.seconds() > allowed) throw WrongAnswer(line, "and a move is expected after PLAY");
    send(fmt::format("PLAY {}", trim(line.substr(std::string_view("suggest").size()))));
    line = receive(allowed);
  }
  return {line, clock.seconds()};
}

bool GomocupClient::begin_game(const Rules& rules) {
  if (engine_) {
    send("RESTART");
    try {
      if (first_word_of(receive(kSecondsToStart)) == "ok") return false;
    } catch (const EngineFault&) {
      // RESTART is optional, and Piskvork too starts an engine again that ends at it.
    }
    end();
  }
  engine_.emplace(command_, EngineProcess::Lines::of_gomocup);
  send(rules.width == rules.height ? fmt::format("START {}", rules.width)
                                   : fmt::format("RECTSTART {},{}", rules.width, rules.height));
  if (const std::string line = receive(kSecondsToStart); first_word_of(line) != "ok")
    throw WrongAnswer(line, "and OK is expected after START");
  return true;
}

/// Engines take the order of the stones for that of the moves, so the sides alternate.
void GomocupClient::send_position(const Board& board) {
  if (board.stones() == 0) return send("BEGIN");
  std::array<std::vector<Move>, 2> stones;  // the engine's, and its opponent's
  for (int cell = 0; cell < board.rules().cells(); ++cell) {
    if (board.at(cell) != Stone::none)
      stones[board.at(cell) == board.to_move() ? 0 : 1].push_back({cell});
  }
  send("BOARD");
  for (int left = board.stones(); left > 0; stones[left-- % 2].pop_back())
    send(fmt::format("{},{}", gomocup_name(board.rules(), stones[left % 2].back()), 1 + left % 2));
  send("DONE");
}

/// An engine may talk as it thinks.
std::string GomocupClient::receive(double seconds) {
  for (const Stopwatch clock;;) {
    const auto line = engine_->receive(seconds - clock.seconds());
    if (!line) throw EngineFault(fmt::format("gave no answer within {} s", seconds));
    if (!is_among(first_word_of(*line), {"", "message", "debug"})) return std::string(trim(*line));
  }
}

void GomocupClient::end() {
  if (!engine_) return;
  send("END");
  engine_->wait_for_end(kSecondsToEnd);
  engine_.reset();
}

}  // namespace inarow
