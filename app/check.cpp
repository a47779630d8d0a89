#include "app/console.hpp"
#include "formats/game_spec.hpp"
#include "verify/proof/checker.hpp"
#include "verify/proof/prover.hpp"

namespace inarow::app {
namespace {

Rules rules_of(const referee::Game& game) {
  return {game.width, game.height, game.depth, game.k, game.gravity, game.misere};
}

std::string position_of(const proof::Claim& claim) {
  const std::string& cells = claim.position.cells;
  const bool is_start = cells.find_first_not_of('.') == cells.npos;
  return is_start ? "start" : Notation::board_word(rules_of(claim.game), cells);
}

/// The flaw and its place, or nothing if the proof holds. Throws Stopped on an interrupt.
std::optional<std::string> read_proof(const Arguments& arguments, proof::Checker& checker) {
  LineReader lines(arguments.file, &interrupted());
  ProgressLine progress(arguments.progress);
  const std::optional<Rules>& wanted = arguments.notation.rules;
  try {
    while (const auto line = lines.next()) {
      checker.read(line->text);
      if (line->is_cut) throw proof::Flaw("the line is too long");
      if (wanted && checker.claim() && rules_of(checker.claim()->game) != *wanted) {
        throw proof::Flaw("--game says " + game_name(*wanted));
      }
      if (checker.lemmas() % 4096 != 4095) continue;
      need_room_for_lemmas(checker.lemmas());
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

}  // namespace

Status check(const Arguments& arguments) {
  const Job stopwatch;
  proof::Checker checker;
  const std::optional<std::string> flaw = read_proof(arguments, checker);

  Json answer{{"game", nullptr}, {"position", nullptr}, {"to_move", nullptr}, {"claimed", nullptr}};
  std::string statement;
  if (const auto& claim = checker.claim()) {
    const std::string game = game_name(rules_of(claim->game));
    answer = {{"game", game},
              {"position", position_of(*claim)},
              {"to_move", std::string(1, claim->position.to_move)},
              {"claimed", claim->result}};
    statement = fmt::format("in {}, {} is a {} for {}, who is to move", game, position_of(*claim),
                            claim->result, claim->position.to_move == 'x' ? 'X' : 'O');
  }
  answer["result"] = flaw ? "unknown" : checker.claim()->result;
  answer["valid"] = !flaw;
  if (flaw) answer["error"] = *flaw;
  answer["lemmas"] = checker.lemmas();
  answer["seconds"] = stopwatch.seconds();

  if (arguments.json) {
    print_json(answer);
  } else if (flaw) {
    print(fmt::format("The proof does not hold: {}.\n{}", *flaw,
                      statement.empty() ? "" : "It fails to show that " + statement + ".\n"));
  } else {
    print(fmt::format("The proof holds: {}.\n{} checked in {}\n", statement,
                      counted(checker.lemmas(), "lemma"), duration_text(stopwatch.seconds())));
  }
  return flaw ? Status::fault_found : Status::done;
}

}  // namespace inarow::app
