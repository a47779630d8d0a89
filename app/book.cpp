#include "app/console.hpp"
#include "app/on_cluster.hpp"
#include "engine/store/store.hpp"
#include "formats/game_spec.hpp"
#include "verify/sampling/selection.hpp"

namespace inarow::app {
namespace {

/// Only the last ply is searched. Each earlier score follows from those of the ply after it.
class Book {
 public:
  Book(const Arguments& arguments, std::shared_ptr<Store> store)
      : arguments_(arguments), store_(std::move(store)), progress_(arguments.progress) {}

  Status build(cluster::Coordinator* coordinator) {
    if (store_->is_read_only()) throw InputError("--store: a book needs one that can be written");
    try {
      list_positions();
      coordinator != nullptr ? search_on(*coordinator) : search_here();
      for (std::size_t left = to_work_out_.size(); left > 0; --left) {
        work_out(to_work_out_[left - 1].unpack(rules_));
        job_.check();
      }
    } catch (const Stopped&) {
      complain("interrupted; the same command carries on from here");
    }
    store_->save();
    if (solved_ > 0 && !interrupted()) store_->compact();
    return report();
  }

 private:
  Bounds known_of(const Board& board) const {
    const auto score = board.final_score();
    return window_.clamp(score ? Bounds::exactly(*score) : store_->find(PackedBoard::of(board)));
  }

  void list_positions() {
    const auto boards = every_position({rules_, 0, last_ply_, /*one_per_class=*/true}, job_);
    if (!boards) {
      throw InputError(fmt::format("--plies: there are over {} positions up to that ply",
                                   with_commas(Selection::kMostPositions)));
    }
    for (const PackedBoard each : *boards) {
      job_.check();
      const Board board = each.unpack(rules_);
      if (board.is_finished()) continue;
      ++positions_;
      if (known_of(board).is_exact()) {
        ++reused_;
      } else {
        (each.stones() == last_ply_ ? to_search_ : to_work_out_).push_back(each);
      }
    }
  }

  void search_here() {
    // The steps on the way to a score would swell the book, unless one takes many seconds.
    EngineOptions options = arguments_.solver;
    options.least_stored_nodes = 1 << 26;
    Engine solver(rules_, options, store_);
    const Request request = arguments_.request(Detail::score);
    solver.run_each(to_search_, [&](const PackedBoard& packed) {
      const Board board = packed.unpack(rules_);
      const Solution solution = solver.solve(board, request);
      if (interrupted()) throw Stopped();
      // It is kept at once, since a delivery may wait long for an earlier one.
      if (!solution.stopped) add_searched(board, solution.bounds.lower, solution.nodes);
      return [] {};
    });
  }

  void search_on(cluster::Coordinator& coordinator) {
    auto next = to_search_.begin();
    coordinator.solve_all(
        [&]() -> std::optional<cluster::Coordinator::Task> {
          if (next == to_search_.end()) return std::nullopt;
          return {{(*next++).unpack(rules_), window_}};
        },
        std::bind_front(&Book::add_searched, this), job_);
  }

  void add_searched(const Board& board, Score score, std::uint64_t nodes) {
    store_->add({PackedBoard::of(board), window_.proved_by(score), nodes});
    nodes_ += nodes;
    const std::uint64_t done = ++solved_;
    if (progress_.is_shown()) progress_.show(share_done(done, to_search_.size(), job_.seconds()));
  }

  void work_out(const Board& board) {
    Bounds best = Bounds::exactly(window_.lower);
    for (const Move move : board.moves()) best = best.or_better(-known_of(board.after(move)));
    if (!best.is_exact()) return;
    store_->add({PackedBoard::of(board), window_.proved_by(best.lower), 0});
    ++solved_;
  }

  Status report() {
    const std::uint64_t unsolved = positions_ - solved_ - reused_;
    progress_.clear();
    if (arguments_.json) {
      print_json({{"positions", positions_},
                  {"solved", solved_.load()},
                  {"reused", reused_},
                  {"unsolved", unsolved},
                  {"nodes", nodes_.load()},
                  {"seconds", job_.seconds()}});
    } else {
      print(fmt::format("{} to ply {}: {}; {} solved, {} reused{}. {} in {}\n", game_name(rules_),
                        last_ply_, counted(positions_, "position"), with_commas(solved_),
                        with_commas(reused_),
                        unsolved > 0 ? fmt::format(", {} not solved", with_commas(unsolved)) : "",
                        counted(nodes_, "node"), duration_text(job_.seconds())));
    }
    return status_after(unsolved > 0);
  }

  const Arguments& arguments_;
  Rules rules_ = arguments_.written_notation().rules;
  int last_ply_ = arguments_.last_ply(rules_, "--plies");
  Bounds window_ = arguments_.weak ? Bounds{{-1}, {1}} : Bounds{};
  std::shared_ptr<Store> store_;
  ProgressLine progress_;
  Job job_{{std::nullopt, &interrupted()}};
  std::uint64_t positions_ = 0;
  BoardList to_search_{rules_};
  BoardList to_work_out_{rules_};
  std::uint64_t reused_ = 0;
  std::atomic<std::uint64_t> solved_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace

Status book(const Arguments& arguments) {
  if (!arguments.is_on_cluster) {
    const Rules rules = arguments.written_notation().rules;
    return Book(arguments, open_store(arguments.store, rules)).build(nullptr);
  }
  if (arguments.time_limit) throw InputError("--time-limit does not go with book --cluster");
  return on_cluster(arguments, [&](cluster::Coordinator& coordinator, const auto& store) {
    return Book(arguments, store).build(&coordinator);
  });
}

}  // namespace inarow::app
