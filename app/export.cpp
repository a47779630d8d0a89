#include "app/console.hpp"
#include "formats/dataset/writer.hpp"
#include "formats/game_spec.hpp"
#include "verify/judge/questions.hpp"
#include "verify/selection.hpp"

namespace inarow::app {
namespace {

std::vector<PackedBoard> choose_positions(const Arguments& arguments, const Rules& rules,
                                          ProgressLine& progress) {
  const auto& count = arguments.sample.positions;
  const int last_ply = std::min(arguments.plies.value_or(rules.cells()), rules.cells());
  const int usual_first = count ? std::min(first_easy_ply(rules), last_ply) : 0;
  const Selection selection{rules, arguments.sample.from_ply.value_or(usual_first), last_ply,
                            arguments.dataset.one_per_class};
  if (selection.first_ply > last_ply) {
    throw InputError(fmt::format("--from-ply is after the last ply, {}", last_ply));
  }
  Job job({std::nullopt, &interrupted()});
  job.report_with([&] { progress.show("choosing positions"); });
  auto boards = count ? sample_positions(selection, *count, arguments.seed, job)
                      : every_position(selection, job);
  progress.clear();
  if (!boards) {
    throw InputError(fmt::format(
        "{} has over {} positions; take a sample with --positions, or fewer plies with --to-ply",
        game_name(rules), with_commas(Selection::kMostPositions)));
  }
  if (boards->empty()) throw InputError("no position was found in that range of plies");
  if (count && std::ssize(*boards) < *count) {
    complain(fmt::format("only {} turned up", counted(boards->size(), "different position")));
  }
  return std::move(*boards);
}

/// Returns how many rows are for testing. Throws Stopped on an interrupt.
std::uint64_t write_rows(const Arguments& arguments, const std::vector<PackedBoard>& boards,
                         DatasetWriter& writer, ProgressLine& progress) {
  const Rules rules = arguments.written_notation().rules;
  const SymmetryClasses classes(rules);
  const std::optional<double>& fraction = arguments.dataset.test_fraction;
  const Request request = arguments.request(Detail::score);
  Engine solver = arguments.make_solver(rules);
  const Job clock;
  std::uint64_t written = 0;
  std::uint64_t tests = 0;
  solver.run_each(boards, [&](const PackedBoard& packed) {
    const Board board = packed.unpack(rules);
    const Solution analysis = solver.analyze(board, request);
    if (interrupted()) throw Stopped();
    if (analysis.stopped) {
      throw LimitError(fmt::format("{} was not solved in the time allowed, so nothing was written",
                                   Notation::board_word(board)));
    }
    const bool is_test =
        fraction && lot_of(classes.representative(packed), arguments.seed) < *fraction;
    return [&, row = DatasetRow::of(board, analysis, is_test)] {
      writer.add(row);
      tests += row.is_test ? 1 : 0;
      ++written;
      if (progress.is_shown()) progress.show(share_done(written, boards.size(), clock.seconds()));
    };
  });
  solver.save();
  return tests;
}

}  // namespace

Status export_dataset(const Arguments& arguments) {
  const Job clock;
  const Notation notation = arguments.written_notation();
  const bool is_split = arguments.dataset.test_fraction.has_value();
  const auto writer =
      DatasetWriter::open(arguments.file, {notation, arguments.weak, is_split, &interrupted()});
  ProgressLine progress(arguments.progress);
  try {
    const std::vector<PackedBoard> boards = choose_positions(arguments, notation.rules, progress);
    const std::uint64_t tests = write_rows(arguments, boards, *writer, progress);
    writer->commit();
    progress.clear();
    if (arguments.json) {
      print_json({{"positions", boards.size()}, {"test", tests}, {"seconds", clock.seconds()}});
    } else {
      print(
          fmt::format("Wrote {} of {}{} in {}.\n", counted(boards.size(), "position"),
                      game_name(notation.rules),
                      is_split ? fmt::format(", {} of them for testing,", with_commas(tests)) : "",
                      duration_text(clock.seconds())));
    }
    return Status::done;
  } catch (const Stopped&) {
    progress.clear();
    complain("interrupted, so nothing was written");
    return Status::interrupted;
  }
}

}  // namespace inarow::app
