#include "app/proof_file.hpp"

#include "app/console.hpp"

namespace inarow::app {
namespace {

auto check_with(const auto& check, const std::string& path, const Arguments& arguments) {
  LineReader lines(path, &interrupted(), proof::kMaxLineBytes);
  ProgressLine progress(arguments.progress);
  return check(
      {.next_line = [&] { return lines.next_text(); },
       .place = [&] { return lines.place(); },
       .game = arguments.notation.rules,
       .game_option = "--game",
       .interrupt = &interrupted(),
       .on_progress =
           [&](std::uint64_t lemmas) { progress.show(counted(lemmas, "lemma") + " checked"); }});
}

}  // namespace

api::CheckReply check_proof(const std::string& path, const Arguments& arguments) {
  return check_with(api::check, path, arguments);
}

api::PlayableProof read_playable_proof(const std::string& path, const Arguments& arguments) {
  return check_with(api::check_for_play, path, arguments);
}

}  // namespace inarow::app
