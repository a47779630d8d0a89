#include "app/proof_file.hpp"

#include "app/console.hpp"
#include "formats/game_spec.hpp"
#include "verify/prover/prover.hpp"

namespace inarow::app {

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

api::PlayableProof read_playable_proof(const std::string& path, const Arguments& arguments) {
  std::deque<proof::Lemma> lemmas;
  proof::Checker checker = interruptible_checker(&lemmas);
  if (const auto flaw = check_proof(path, arguments, checker))
    throw InputError("the proof cannot be played: " + *flaw);
  return {checker, std::move(lemmas)};
}

}  // namespace inarow::app
