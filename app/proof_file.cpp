#include "app/proof_file.hpp"

#include "app/console.hpp"
#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::app {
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

proof::Checker interruptible_checker(std::deque<proof::Lemma>* kept) {
  return proof::Checker(kept, [] {
    if (interrupted()) throw Stopped();
  });
}

std::optional<std::string> check_proof(const std::string& path, const Arguments& arguments,
                                       proof::Checker& checker) {
  constexpr std::size_t kBytesBetweenLooks = 128 << 10;
  std::size_t bytes_since_look = 0;
  LineReader lines(path, &interrupted());
  ProgressLine progress(arguments.progress);
  const std::optional<Rules>& wanted = arguments.notation.rules;
  try {
    while (const auto line = lines.next()) {
      if (interrupted()) break;
      checker.read(line->text);
      if (wanted && checker.claim() && checker.claim()->game != checker_game(*wanted)) {
        throw proof::Flaw("--game says " + game_name(*wanted));
      }
      if ((bytes_since_look += line->text.size()) < kBytesBetweenLooks) continue;
      bytes_since_look = 0;
      need_room_for_proof(checker.lemmas());
      progress.show(counted(checker.lemmas(), "lemma") + " checked");
    }
    if (interrupted()) throw Stopped();
    checker.finish();
    return std::nullopt;
  } catch (const proof::NotAProof& error) {
    throw InputError(lines.place() + ": " + error.what());
  } catch (const proof::Flaw& flaw) {
    return lines.place() + ": " + flaw.what();
  }
}

PlayableProof::PlayableProof(const std::string& path, const Arguments& arguments) {
  std::deque<proof::Lemma> lemmas;
  proof::Checker checker = interruptible_checker(&lemmas);
  if (const auto flaw = check_proof(path, arguments, checker))
    throw InputError("the proof cannot be played: " + *flaw);
  strategies_ = std::make_unique<proof::Strategies>(checker, std::move(lemmas));
}

Board PlayableProof::start() const { return board_of(claim()); }

PlayableProof::Advice PlayableProof::advise(Stone side, std::span<const Move> moves) const {
  if (!plays(side)) throw InputError(fmt::format("the proof does not play {}", player_name(side)));
  const Notation notation{start().rules()};
  proof::Player player(*strategies_, letter_of(side));
  for (const Move& move : moves) {
    if (player.move().value_or(move.cell) != move.cell) {
      throw InputError(fmt::format("move {} leaves the proof, in which {} plays {}",
                                   &move - moves.data() + 1, player_name(side),
                                   notation.move_name({*player.move()})));
    }
    player.play(move.cell);
  }
  const proof::Grounds grounds = player.grounds();
  const auto& [kind, sentence] = kGrounds.at(static_cast<std::size_t>(grounds.kind));
  std::string text(sentence);
  if (!grounds.pairs.empty() && grounds.kind != proof::Grounds::Kind::pairing)
    text += " Besides, {0} answers one cell of a pair with the other.";
  return {player.move() ? std::optional(Move{*player.move()}) : std::nullopt, grounds, kind,
          fmt::format(fmt::runtime(text), player_name(side), player_name(opponent_of(side)))};
}

}  // namespace inarow::app
