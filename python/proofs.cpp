#include "api/check.hpp"
#include "api/prove.hpp"
#include "formats/file/line_reader.hpp"
#include "formats/output_file.hpp"
#include "python/interruptibly.hpp"

namespace inarow::python {
namespace {

/// The command's JSON, and its report.
using JsonAndReport = std::pair<std::string, std::string>;

JsonAndReport prove_to_file(Engine& solver, const Board& board, const std::string& path,
                            std::optional<double> seconds) {
  solver.need_own_game(board);
  return interruptibly([&](const std::atomic<bool>& interrupt) {
    OutputFile file(path, &interrupt);
    api::Position position = position_of(board);
    position.word = board == Board(board.rules()) ? "start" : Notation::board_word(board);
    ProofSummary so_far;
    const api::ProveReply reply = api::prove(
        solver, position, {.detail = Detail::score, .time_limit = seconds, .interrupt = &interrupt},
        [&](std::string_view piece) { file.append(piece); }, so_far);
    if (!reply.summary) throw LimitError("the time limit was reached, and no proof was written");
    file.commit();
    return JsonAndReport(json_text(reply.json()), reply.report());
  });
}

/// As bytes, since a flaw quotes the file and its name.
py::tuple check_file(const std::string& path, const std::optional<std::string>& game) {
  const api::CheckReply reply = interruptibly([&](const std::atomic<bool>& interrupt) {
    LineReader lines(path, &interrupt, proof::kMaxLineBytes);
    return api::check({.next_line = [&] { return lines.next_text(); },
                       .place = [&] { return lines.place(); },
                       .game = game ? std::optional(api::read_game(*game)) : std::nullopt,
                       .game_option = "game",
                       .interrupt = &interrupt});
  });
  return py::make_tuple(json_text(reply.json()), py::bytes(reply.report()));
}

}  // namespace

void bind_proofs(py::module_& module) {
  module.def("prove", &prove_to_file);
  module.def("check", &check_file);
}

}  // namespace inarow::python
