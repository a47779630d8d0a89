#include "api/prove.hpp"

#include "formats/answer.hpp"
#include "formats/game_spec.hpp"

namespace inarow::api {
namespace {

std::string_view outcome_name(Outcome outcome) {
  return result_name(Bounds::exactly({static_cast<int>(outcome)}));
}

}  // namespace

ProveReply prove(Engine& solver, Position position, const Request& request,
                 const std::function<void(std::string_view)>& write, ProofSummary& so_far) {
  const Stopwatch stopwatch;
  try {
    write_proof(solver, position.board, request, write, so_far);
  } catch (const Stopped&) {
    return {std::move(position)};
  }
  return {std::move(position), so_far, stopwatch.seconds()};
}

Json ProveReply::json() const {
  Json object{{"game", game_name(position.board.rules())},
              {"position", position.word},
              {"to_move", std::string(1, letter_of(position.board.to_move()))},
              {"result", summary ? outcome_name(summary->outcome) : "unknown"}};
  if (summary)
    object.update({{"lemmas", summary->lemmas}, {"bytes", summary->bytes}, {"seconds", seconds}});
  return object;
}

std::string ProveReply::report() const {
  return fmt::format("Proved: in {}, {} is a {} for {}, who is to move.\n{}, {}, in {}\n",
                     game_name(position.board.rules()), position.word,
                     outcome_name(summary->outcome), player_name(position.board.to_move()),
                     counted(summary->lemmas, "lemma"), counted(summary->bytes, "byte"),
                     duration_text(seconds));
}

}  // namespace inarow::api
