#include "api/explain.hpp"

#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "verify/prover/claims.hpp"

namespace inarow::api {
namespace {

/// The name of each kind of grounds, and its sentence: {0} is the player, and {1} the opponent.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kGrounds{{
    {"answers", "An answer settles it: the proof gives {0} one for each move of {1}'s."},
    {"threats",
     "Threats settle it: {1} must answer each of {0}'s moves, until one makes two threats at "
     "once."},
    {"pairing",
     "A pairing settles it: each line that {1} could make holds a pair, and {0} answers "
     "one cell of a pair with the other."},
    {"follow-up",
     "A follow-up settles it: {0} takes each claimed cell as soon as {1} plays under "
     "it, and answers any other move with another like it."},
    {"pattern",
     "An answer settles it: the proof gives {0} one for each move of {1}'s that matters."},
    {"potential",
     "Counting settles it: {1} has too few lines left, and {0} blocks the cell on which they weigh "
     "most."},
}};

}  // namespace

Json ExplainReply::json(const Board& board) const {
  Json object{{"reply", move ? move_json(board, *move) : Json()},
              {"grounds", kind},
              {"text", text},
              {"pairs", grounds.pairs},
              {"cells", grounds.cells}};
  if (!situation) return object;
  object.update({{"situation", situation->in_words(board, grounds, Notation{board.rules()})},
                 {"blocks", situation->blocks},
                 {"waiting", situation->waiting},
                 {"answers", Json::array()}});
  for (const AnsweredMove& answer : situation->answers) {
    Json each = move_json(board, answer.move);
    each["reply"] = answer.reply ? move_json(board, *answer.reply) : Json();
    each["wins"] = answer.wins;
    object["answers"].push_back(std::move(each));
  }
  return object;
}

Board PlayableProof::start() const { return board_of(claim()); }

Json PlayableProof::json() const {
  Json sides = Json::array();
  for (const Stone side : {Stone::x, Stone::o}) {
    if (plays(side)) sides.push_back(std::string(1, letter_of(side)));
  }
  return {{"game", game_name(start().rules())},
          {"position", position_of(claim())},
          {"to_move", std::string(1, claim().to_move)},
          {"result", claim().result},
          {"sides", sides}};
}

ExplainReply PlayableProof::explain(Stone side, std::span<const Move> moves) const {
  if (!plays(side)) refuse("the proof does not play {}", player_name(side));
  proof::Player player(*strategies_, letter_of(side));
  Board board = start();
  for (const Move& move : moves) {
    if (player.move().value_or(move.cell) != move.cell) {
      const int number = static_cast<int>(&move - moves.data()) + 1;
      const std::string cause =
          fmt::format("move {} leaves the proof, in which {} plays {}", number, player_name(side),
                      Notation{board.rules()}.move_name({*player.move()}));
      throw Refusal(Refusal::Code::bad_move, cause, cause, {.move = number});
    }
    player.play(move.cell);
    board.play(move);
  }
  const proof::Grounds grounds = player.grounds();
  const auto& [kind, sentence] = kGrounds.at(static_cast<std::size_t>(grounds.kind));
  std::string text(sentence);
  if (!grounds.pairs.empty() && grounds.kind != proof::Grounds::Kind::pairing)
    text += " Besides, {0} answers one cell of a pair with the other.";
  ExplainReply reply{
      player.move() ? std::optional(Move{*player.move()}) : std::nullopt, grounds, kind,
      fmt::format(fmt::runtime(text), player_name(side), player_name(opponent_of(side)))};
  if (!board.is_finished() && board.to_move() != side)
    reply.situation = Situation::of(board, player);
  return reply;
}

}  // namespace inarow::api
