#include "verify/self_check/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"

namespace inarow {
namespace {

constexpr std::size_t kAlwaysFull = 1024;
constexpr std::size_t kJustALocalTable = 32 * kAlwaysFull;

std::vector<EngineOptions> settings_for(Depth depth, const AuditPlan& plan) {
  const std::size_t roomy = plan.memory != 0 ? plan.memory : std::size_t{4} << 20;
  const int many = plan.threads != 0 ? plan.threads : 8;
  std::vector<EngineOptions> all;
  for (const AlgorithmInfo& algorithm : algorithms()) {
    if (algorithm.name != plan.algorithm.value_or(algorithm.name)) continue;
    const auto add = [&](int threads, std::size_t memory) {
      all.push_back({algorithm.name, threads, memory, plan.switched_off, plan.make_backend});
    };
    const bool is_deep = algorithm.has_table && algorithm.uses_threads();
    if (depth == Depth::shallow || is_deep) add(2, roomy);
    if (depth == Depth::shallow && algorithm.has_table) add(is_deep ? 2 : many, kAlwaysFull);
    if (is_deep && (depth == Depth::shallow || algorithm.name == "best")) {
      add(many, roomy);
      add(1, roomy);
    }
    if (algorithm.name == "best") add(1, kJustALocalTable);
  }
  return all;
}

/// The cases in one setting. One solver takes them all as a batch, so that each meets what the
/// others left in its tables.
class AuditRun {
 public:
  AuditRun(const AuditPlan& plan, const EngineOptions& options, Depth depth, Findings& findings)
      : plan_(plan), options_(options), depth_(depth), findings_(findings) {}

  void take(const std::vector<Case>& cases) {
    Engine solver(cases.front().board.rules(), options_);
    std::size_t next = 0;
    solver.run_batch([&]() -> Engine::BatchItem {
      const bool is_interrupted = plan_.request.interrupt != nullptr && *plan_.request.interrupt;
      while (next < cases.size() && is_too_long(solver, cases[next].board)) ++next;
      if (next == cases.size() || has_failed_ || is_interrupted) return nullptr;
      return [&, index = next++] {
        const Case& each = cases[index];
        const bool weak = plan_.request.weak || index % 3 == 0;
        Solution first = solve(solver, each, weak);
        std::optional<Solution> exact;
        if (weak && !plan_.request.weak) exact = solve(solver, each, false);
        return [this, &each, weak, first = std::move(first), exact = std::move(exact)] {
          note(each, first, weak);
          if (exact) note(each, *exact, false);
        };
      };
    });
  }

 private:
  static bool is_too_long(const Engine& solver, const Board& board) {
    const int most_empty = board.rules().cells() <= 12 ? 9 : 8;
    return solver.algorithm().root == Root::every_move && board.empty_cells() > most_empty;
  }

  Solution solve(Engine& solver, const Case& each, bool weak) const {
    Request request = plan_.request;
    request.weak = weak;
    return solver.solve(each.board, request);
  }

  void note(const Case& each, const Solution& solution, bool weak) {
    if (has_failed_) return;
    ++(solution.stopped ? findings_.unsolved : findings_.checked);
    auto mismatch = compare(each, solution, weak);
    if (!mismatch) return;
    has_failed_ = true;
    // A fault of the tables may need the positions that came before it.
    const Rules& rules = each.board.rules();
    Engine fresh(rules, options_);
    mismatch->command = compare(each, solve(fresh, each, weak), weak)
                            ? solve_command(each.board, options_, weak)
                            : audit_command(rules);
    findings_.mismatches.push_back(*mismatch);
  }

  std::optional<Mismatch> compare(const Case& each, const Solution& solution, bool weak) const {
    if (solution.stopped) return std::nullopt;
    const auto mismatch = [&](const char* quantity, std::string expected, std::string found) {
      return Mismatch{each.board,
                      fmt::format("{} by {}", quantity, options_.algorithm),
                      depth_ == Depth::deep ? "the table rung" : "the referee",
                      std::move(expected),
                      std::move(found),
                      ""};
    };
    const int score = weak ? static_cast<int>(each.score.outcome()) : each.score.value;
    if (solution.bounds != Bounds::exactly({score})) {
      return mismatch(weak ? "weak score" : "score", std::to_string(score),
                      std::to_string(solution.bounds.lower.value));
    }
    std::vector<Move> right = each.best_moves(weak);
    if (!weak && !right.empty()) right.resize(1);
    if (solution.best ? std::count(right.begin(), right.end(), *solution.best) > 0
                      : right.empty()) {
      return std::nullopt;
    }
    const Notation notation{each.board.rules()};
    return mismatch("best move", right.empty() ? "none" : notation.move_names(right),
                    solution.best ? notation.move_name(*solution.best) : "none");
  }

  std::string audit_command(const Rules& rules) const {
    return fmt::format("inarow verify --game {} --algorithm {} --seed {} --rounds {}{}{}{}",
                       game_name(rules), options_.algorithm, plan_.seed, plan_.rounds,
                       plan_.threads != 0 ? fmt::format(" --threads {}", plan_.threads) : "",
                       plan_.memory != 0 ? fmt::format(" --memory {}", plan_.memory) : "",
                       plan_.request.weak ? " --weak" : "");
  }

  const AuditPlan& plan_;
  EngineOptions options_;
  Depth depth_;
  Findings& findings_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

std::string solve_command(const Board& board, const EngineOptions& options, bool weak) {
  std::string command =
      fmt::format("inarow solve --game {} '{}' --to-move {}", game_name(board.rules()),
                  Notation::board_word(board), letter_of(board.to_move()));
  if (options.algorithm != "best") {
    command += fmt::format(" --algorithm {}", options.algorithm);
  }
  if (options.threads != 0) command += fmt::format(" --threads {}", options.threads);
  if (options.memory != 0) command += fmt::format(" --memory {}", options.memory);
  if (const auto& off = options.switched_off)
    command +=
        fmt::format(" --without {}", off->empty() ? "none" : fmt::to_string(fmt::join(*off, ",")));
  return weak ? command + " --weak" : command;
}

Findings audit_cases(std::vector<Case> cases, Depth depth, const AuditPlan& plan) {
  // std::shuffle differs between libraries, and a mismatch must repeat on another machine.
  std::mt19937_64 random(plan.seed);
  for (std::size_t left = cases.size(); left > 1; --left) {
    std::swap(cases[left - 1], cases[random() % left]);
  }
  Findings findings;
  for (const EngineOptions& options : settings_for(depth, plan)) {
    if (!cases.empty()) AuditRun(plan, options, depth, findings).take(cases);
  }
  return findings;
}

}  // namespace inarow
