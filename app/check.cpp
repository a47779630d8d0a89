#include "app/console.hpp"
#include "app/proof_file.hpp"

namespace inarow::app {

Status check(const Arguments& arguments) {
  const Stopwatch stopwatch;
  proof::Checker checker = interruptible_checker();
  const std::optional<std::string> flaw = check_proof(arguments.file, arguments, checker);

  Json answer{{"game", nullptr}, {"position", nullptr}, {"to_move", nullptr}, {"claimed", nullptr}};
  std::string statement;
  if (const auto& claim = checker.claim()) {
    answer = {{"game", name_of(claim->game)},
              {"position", position_of(*claim)},
              {"to_move", std::string(1, claim->to_move)},
              {"claimed", claim->result}};
    statement = statement_of(*claim);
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
