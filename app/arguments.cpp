#include <filesystem>

#include "api/techniques.hpp"
#include "app/console.hpp"
#include "engine/store/store.hpp"
#include "formats/distinct_files.hpp"
#include "formats/game_spec.hpp"

namespace inarow::app {

void Arguments::need_distinct_files() const {
  std::vector<NamedFile> read;
  if (input) read.push_back({"--input", *input});
  if (!file.empty()) read.push_back({"the command's argument", file});
  if (play.proof) read.push_back({"--proof", *play.proof});
  for (const std::string& proof : serve.proofs) read.push_back({"--proof", proof});

  std::vector<NamedFile> of_engines;
  for (const std::string& command : {judge.engine, judge.against.value_or("")}) {
    for (const std::string_view word : split(command, " \t'\""))
      if (word != "-") of_engines.push_back({"an engine's command", std::string(word)});
  }
  if (judge.faults) inarow::need_distinct_files(of_engines, {{"--faults", *judge.faults}});

  std::vector<NamedFile> written;
  if (!store.empty()) {
    written.push_back({"--store", store});
    std::error_code ignored;
    const std::string target = std::filesystem::weakly_canonical(store, ignored);
    written.push_back({"the store's journal", target + "-journal"});
  }
  // What is printed would be added to an input, and read again without end.
  std::vector<NamedFile> kept_from_printing = read;
  if (!store.empty()) kept_from_printing.push_back(written.front());
  for (const std::string& each : stores) kept_from_printing.push_back({"a store to merge", each});
  inarow::need_distinct_files(kept_from_printing, {{"standard output", "/dev/stdout"}});

  if (!output.empty()) written.push_back({"--output", output});
  if (trace) written.push_back({"--trace", *trace});
  if (judge.faults) written.push_back({"--faults", *judge.faults});
  if (tree.dot && tree.dot != "-") written.push_back({"--dot", *tree.dot});
  inarow::need_distinct_files(read, written);
}

int Arguments::last_ply(const Rules& rules, std::string_view option) const {
  if (plies.value_or(0) <= rules.cells()) return plies.value_or(rules.cells());
  refuse("{}: ply {} is past the end of {}, whose last is ply {}", option, *plies, game_name(rules),
         rules.cells());
}

Notation Arguments::written_notation() const {
  return {notation.rules.value_or(Rules::tictactoe()), notation.zero_based,
          notation.to_move_if_even};
}

api::Position Arguments::read_position() const try {
  return api::read_position(
      {written_notation(), position, std::nullopt, to_move ? "--to-move" : ""});
} catch (const InputError& error) {
  if (!notation.rules && contains(std::string_view(error.what()), "the game has"))
    refuse("{}; the game is tictactoe unless --game names another", error.what());
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(trim(position), ignored)) throw;
  refuse("{}; a file is read with --input", error.what());
}

Request Arguments::request(Detail detail) const {
  return {.weak = weak,
          .detail = detail,
          .time_limit = time_limit,
          .interrupt = &interrupted(),
          .profile = stats || trace.has_value()};
}

Engine Arguments::make_solver(const Rules& rules) const {
  if (const auto warning = api::warning_on_techniques(rules, solver))
    complain("warning: --without: " + *warning);
  return Engine(rules, solver, store.empty() ? nullptr : open_store(store, rules));
}

std::shared_ptr<Store> open_store(const std::string& path, const Rules& rules) {
  auto store = std::make_shared<Store>(path, rules);
  if (store->is_read_only())
    complain(fmt::format("the store '{}' is read-only, so nothing is added to it", path));
  return store;
}

}  // namespace inarow::app
