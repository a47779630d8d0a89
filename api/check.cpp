#include "api/check.hpp"

#include "core/search/job.hpp"
#include "formats/game_spec.hpp"
#include "verify/prover/claims.hpp"
#include "verify/prover/memory.hpp"

namespace inarow::api {
namespace {

/// A checker calls it within a line too, since one line may take seconds.
std::function<void()> interrupt_check(const CheckRequest& request) {
  return [&request] {
    if (request.interrupt != nullptr && *request.interrupt) throw Stopped();
  };
}

std::optional<std::string> find_flaw(const CheckRequest& request, proof::Checker& checker) {
  constexpr std::size_t kBytesBetweenLooks = 128 << 10;
  const auto stop_if_interrupted = interrupt_check(request);
  std::size_t bytes_since_look = 0;
  try {
    while (const auto line = request.next_line()) {
      stop_if_interrupted();
      checker.read(*line);
      if (request.game && checker.claim() && checker.claim()->game != checker_game(*request.game))
        throw proof::Flaw(fmt::format("{} says {}", request.game_option, game_name(*request.game)));
      if ((bytes_since_look += line->size()) < kBytesBetweenLooks) continue;
      bytes_since_look = 0;
      need_room_for_proof(checker.lemmas());
      if (request.on_progress) request.on_progress(checker.lemmas());
    }
    stop_if_interrupted();
    checker.finish();
    return std::nullopt;
  } catch (const proof::NotAProof& error) {
    throw InputError(request.place() + ": " + error.what());
  } catch (const proof::Flaw& flaw) {
    return request.place() + ": " + flaw.what();
  }
}

}  // namespace

CheckReply check(const CheckRequest& request) {
  const Stopwatch stopwatch;
  proof::Checker checker(nullptr, interrupt_check(request));
  std::optional<std::string> flaw = find_flaw(request, checker);
  return {checker.claim(), std::move(flaw), checker.lemmas(), stopwatch.seconds()};
}

PlayableProof check_for_play(const CheckRequest& request) {
  std::deque<proof::Lemma> lemmas;
  proof::Checker checker(&lemmas, interrupt_check(request));
  if (const auto flaw = find_flaw(request, checker))
    throw InputError("the proof cannot be played: " + *flaw);
  return {checker, std::move(lemmas)};
}

Json CheckReply::json() const {
  Json object{{"game", nullptr}, {"position", nullptr}, {"to_move", nullptr}, {"claimed", nullptr}};
  if (claim) {
    object = {{"game", name_of(claim->game)},
              {"position", position_of(*claim)},
              {"to_move", std::string(1, claim->to_move)},
              {"claimed", claim->result}};
  }
  object["result"] = flaw ? "unknown" : claim->result;
  object["valid"] = !flaw;
  if (flaw) object["error"] = *flaw;
  object["lemmas"] = lemmas;
  object["seconds"] = seconds;
  return object;
}

std::string CheckReply::report() const {
  if (!flaw) {
    return fmt::format("The proof holds: {}.\n{} checked in {}\n", statement_of(*claim),
                       counted(lemmas, "lemma"), duration_text(seconds));
  }
  return fmt::format("The proof does not hold: {}.\n{}", *flaw,
                     claim ? "It fails to show that " + statement_of(*claim) + ".\n" : "");
}

}  // namespace inarow::api
