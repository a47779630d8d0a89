#pragma once

#include <optional>
#include <string>

#include "formats/notation.hpp"
#include "verify/judge/gomocup_client.hpp"
#include "verify/judge/test_set.hpp"

namespace inarow {

struct Protocol {
  bool sends_moves = false;
  bool sends_start = false;  ///< `start` for an empty list of moves.
  bool reads_scores = false;
  bool is_gomocup = false;
  double timeout = 10;  ///< Seconds for one reply.
};

/// It has a move, a score, or the reason that it has neither.
struct Reply {
  std::string word{};
  std::optional<Move> move{};
  std::optional<Score> score{};
  std::string objection{};
  bool is_fatal = false;  ///< No later reply could be trusted.
  double seconds = 0;
  std::vector<float> policy{};  ///< A probability for each action, if the engine gives them.

  /// From -1 to 1, if the engine gives one. Its `score` is then the nearest result.
  std::optional<double> value{};
};

/// Puts positions to an outside engine, one at a time.
class EngineClient {
 public:
  /// Throws EngineFault.
  EngineClient(const std::string& command, const Notation& notation, const Protocol& protocol);

  /// The line that a question is sent as. Requires: its moves are known, if moves are sent.
  std::string line_for(const TestPosition& question) const;

  Reply ask(const TestPosition& question);

  /// A fatal reply if the engine writes more than it was asked for, within this time.
  std::optional<Reply> extra_reply(double seconds);

 private:
  Reply ask_by_gomocup(const Board& board);
  Reply await(const Board& board, const std::string& asked);
  Reply read_move(const Board& board, const std::string& asked, const std::string& line) const;

  std::optional<EngineProcess> engine_;  // that speaks lines
  std::optional<GomocupClient> gomocup_;
  Notation notation_;
  Protocol protocol_;
};

}  // namespace inarow
