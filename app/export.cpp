#include <set>

#include "app/console.hpp"
#include "formats/dataset/writer.hpp"
#include "formats/game_spec.hpp"
#include "verify/judge/test_set.hpp"
#include "verify/sampling/decisive.hpp"

namespace inarow::app {
namespace {

/// A data set on its way to a file. Its functions throw Stopped on an interrupt.
class Export {
 public:
  Export(const Arguments& arguments, const Notation& notation)
      : arguments_(arguments),
        rules_(notation.rules),
        writer_(DatasetWriter::open(arguments.output,
                                    {notation, arguments.weak,
                                     arguments.dataset.test_fraction.has_value(), &interrupted()})),
        progress_(arguments.progress) {}

  /// All of it is read first, so that a bad row does not come to light after hours of work.
  void add_file(PositionFile& file) {
    std::vector<Board> boards;
    std::set<PackedBoard> seen;
    std::uint64_t bad_rows = 0;
    while (const auto record = file.next()) {
      if (!record->board) {
        complain_of(*record);
        ++bad_rows;
      } else if (!arguments_.dataset.one_per_class ||
                 seen.insert(class_of(*record->board)).second) {
        boards.push_back(*record->board);
      }
    }
    if (interrupted()) throw Stopped();
    if (bad_rows > 0) {
      throw InputError(
          fmt::format("{} could not be read, so nothing was written", counted(bad_rows, "row")));
    }
    if (boards.empty()) throw InputError(*arguments_.input + " has no position");
    add_all(boards, [](const Board& board) { return board; });
  }

  void add_selection() {
    const auto& [is_decisive, count, from_ply, prefers_decisive] = arguments_.sample;
    const bool draws_decisive = is_decisive == true && count;
    const int last_ply = arguments_.last_ply(rules_, "--to-ply");
    const int usual_first =
        count && !draws_decisive ? std::min(first_easy_ply(rules_), last_ply) : 0;
    const Selection selection{rules_, from_ply.value_or(usual_first), last_ply,
                              arguments_.dataset.one_per_class};
    if (selection.first_ply > last_ply) {
      throw InputError(fmt::format("--from-ply is after the last ply, {}", last_ply));
    }
    if (draws_decisive) {
      add_decisive({selection, static_cast<std::size_t>(*count),
                    static_cast<std::uint64_t>(arguments_.seed), !from_ply});
    } else {
      add_all(choose(selection), [&](const PackedBoard& board) { return board.unpack(rules_); });
    }
    progress_.clear();
    if (written_ == 0) {
      throw InputError(fmt::format("no {}position was found in that range of plies{}",
                                   is_decisive == true ? "decisive " : "",
                                   draws_decisive && !from_ply
                                       ? "; those that are slow to solve count only with --from-ply"
                                       : ""));
    }
    if (count && std::cmp_less(written_, *count))
      complain(fmt::format("only {} turned up in play", counted(written_, "different position")));
  }

  void commit() {
    writer_->commit();
    progress_.clear();
    if (arguments_.json)
      return print_json({{"positions", written_}, {"test", tests_}, {"seconds", clock_.seconds()}});
    print(fmt::format("Wrote {} of {}{} in {}.\n", counted(written_, "position"), game_name(rules_),
                      arguments_.dataset.test_fraction
                          ? fmt::format(", {} of them for testing,", with_commas(tests_))
                          : "",
                      duration_text(clock_.seconds())));
  }

 private:
  PackedBoard class_of(const Board& board) const {
    return classes_.representative(PackedBoard::of(board));
  }

  BoardList choose(const Selection& selection) {
    const auto& count = arguments_.sample.positions;
    Job job({std::nullopt, &interrupted()});
    job.report_with([&] { progress_.show("choosing positions"); });
    auto boards = count ? sample_positions(selection, *count, arguments_.seed, job)
                        : every_position(selection, job);
    if (boards) return std::move(*boards);
    throw InputError(fmt::format(
        "{} has over {} positions; take a sample with --positions, or fewer plies with --to-ply",
        game_name(rules_), with_commas(Selection::kMostPositions)));
  }

  void add_decisive(const DecisiveSample& sample) {
    Engine solver = arguments_.make_solver(rules_);
    draw_decisive(solver, sample, arguments_.request(Detail::score),
                  [&](const Case& solved, const auto& /*moves*/) {
                    add(row_of(solved));
                    show_share(written_, sample.count);
                  });
    solver.save();
  }

  void add_all(const auto& items, const auto& board_of) {
    const Request request = arguments_.request(Detail::score);
    const PlausiblePlay play(rules_);
    Engine solver = arguments_.make_solver(rules_);
    std::uint64_t done = 0;
    solver.run_each(items, [&](const auto& item) {
      const Board board = board_of(item);
      const Solution analysis = solver.analyze(board, request);
      if (interrupted()) throw Stopped();
      if (analysis.stopped) {
        throw LimitError(
            fmt::format("{} was not solved in the time allowed, so nothing was written",
                        Notation::board_word(board)));
      }
      const Case solved{board, analysis.bounds.lower, analysis.moves};
      const bool is_wanted = arguments_.sample.is_decisive != true || is_decisive(play, solved);
      return [&, is_wanted, row = row_of(solved)] {
        if (is_wanted) add(row);
        show_share(++done, items.size());
      };
    });
    solver.save();
  }

  DatasetRow row_of(const Case& solved) const {
    const std::optional<double>& fraction = arguments_.dataset.test_fraction;
    return DatasetRow::of(solved.board, solved.score, solved.moves,
                          fraction && lot_of(class_of(solved.board), arguments_.seed) < *fraction);
  }

  void add(const DatasetRow& row) {
    writer_->add(row);
    tests_ += row.is_test ? 1 : 0;
    ++written_;
  }

  void show_share(std::uint64_t done, std::uint64_t total) {
    if (progress_.is_shown()) progress_.show(share_done(done, total, clock_.seconds()));
  }

  const Arguments& arguments_;
  Rules rules_;
  SymmetryClasses classes_{rules_};
  std::unique_ptr<DatasetWriter> writer_;
  ProgressLine progress_;
  Stopwatch clock_;
  std::uint64_t written_ = 0;
  std::uint64_t tests_ = 0;
};

}  // namespace

Status export_dataset(const Arguments& arguments) try {
  std::optional<PositionFile> file;
  if (arguments.input)
    say_how_it_is_read(file.emplace(*arguments.input, arguments.notation, &interrupted()));
  Export dataset(arguments, file ? file->notation() : arguments.written_notation());
  file ? dataset.add_file(*file) : dataset.add_selection();
  dataset.commit();
  return Status::done;
} catch (const Stopped&) {
  complain("interrupted, so nothing was written");
  return Status::interrupted;
}

}  // namespace inarow::app
