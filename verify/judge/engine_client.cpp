#include "verify/judge/engine_client.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/gomocup.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

Reply fatal(std::string cause) { return {.objection = std::move(cause), .is_fatal = true}; }

Reply nonsense(const std::string& line, std::string_view why) {
  return fatal(WrongAnswer(line, why).what());
}

bool has_digit(std::string_view word) { return std::any_of(word.begin(), word.end(), is_digit); }

/// A number, or a letter and then a number, or two with a colon between. It need not be legal.
bool looks_like_move(std::string_view word) {
  if (parse_integer(word)) return true;
  const std::string lower = lowercase(word);
  if (lower.front() < 'a' || lower.front() > 'z') return false;
  const std::size_t colon = word.find(':');
  return parse_count(word.substr(0, colon).substr(1)) &&
         (colon == word.npos || parse_count(word.substr(colon + 1)));
}

Reply read_score(const std::string& line) {
  const auto words = split(line);
  const auto score = parse_integer(words.empty() ? "" : words.back());
  if (!score) return nonsense(line, "which does not end with a whole number");
  return {.word = std::string(words.back()), .score = Score{*score}};
}

}  // namespace

EngineClient::EngineClient(const std::string& command, const Notation& notation,
                           const Protocol& protocol)
    : notation_(notation), protocol_(protocol) {
  if (protocol.is_gomocup) {
    gomocup_.emplace(command, protocol.timeout);
  } else {
    engine_.emplace(command);
  }
}

std::string EngineClient::line_for(const TestPosition& question) const {
  if (!protocol_.sends_moves) return Notation::board_word(question.board);
  if (question.moves->empty() && protocol_.sends_start) return "start";
  return notation_.move_numbers(*question.moves);
}

Reply EngineClient::ask(const TestPosition& question) {
  if (protocol_.is_gomocup) return ask_by_gomocup(question.board);
  const std::string asked = line_for(question);
  const Stopwatch clock;
  engine_->send(asked);
  Reply reply = await(question.board, asked);
  reply.seconds = clock.seconds();
  return reply;
}

Reply EngineClient::ask_by_gomocup(const Board& board) try {
  const auto [line, seconds] = gomocup_->ask(board);
  Reply reply{.word = printable(line), .seconds = seconds};
  try {
    const auto move = parse_gomocup_move(board.rules(), line);
    if (!move) return nonsense(line, "and a move such as 7,7 is expected");
    reply.word = notation_.move_name(*move);
    reply.move = notation_.parse_move(board, reply.word);
  } catch (const InputError& error) {
    reply.objection = error.what();
  }
  return reply;
} catch (const EngineFault& fault) {
  return fatal(fault.what());
}

Reply EngineClient::await(const Board& board, const std::string& asked) {
  try {
    const auto line = engine_->receive(protocol_.timeout);
    if (!line) {
      return fatal(
          fmt::format("gave no answer within {} s; does it flush each line? --timeout "
                      "allows more time",
                      protocol_.timeout));
    }
    return protocol_.reads_scores ? read_score(*line) : read_move(board, asked, *line);
  } catch (const EngineFault& fault) {
    return fatal(fault.what());
  }
}

std::optional<Reply> EngineClient::extra_reply(double seconds) {
  if (protocol_.is_gomocup || !engine_->has_output(seconds)) return std::nullopt;
  return fatal("wrote more than one line for a position; other output belongs on standard error");
}

Reply EngineClient::read_move(const Board& board, const std::string& asked,
                              const std::string& line) const {
  auto words = split(line);
  if (words.size() > 1 && words.front() == asked) words.erase(words.begin());
  if (words.empty() || !looks_like_move(words.back())) {
    return nonsense(line, "which does not end with a move");
  }
  // A row and a column, or a move and its score, must not pass for the last of them.
  if (std::any_of(words.begin(), words.end() - 1, has_digit)) {
    return nonsense(line, "and one cell or number is expected");
  }
  const std::optional<int> number = parse_integer(words.back());
  if (number == 0 && !notation_.zero_based) {
    return nonsense(line,
                    "but numbers count from 1. The earlier grades are suspect: --zero-based may be "
                    "meant");
  }
  Reply reply{.word = printable(words.back())};
  try {
    if (number && *number < 0) throw InputError("a move is not negative");
    reply.move = notation_.parse_move(board, number ? std::to_string(*number) : reply.word);
  } catch (const InputError& error) {
    reply.objection = error.what();
  }
  return reply;
}

}  // namespace inarow
