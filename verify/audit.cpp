#include "verify/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/game_spec.hpp"
#include "formats/notation.hpp"

namespace inarow {
namespace {

constexpr std::size_t kAlwaysFull = 1024;
constexpr std::size_t kJustANearTable = 32 * kAlwaysFull;

std::vector<SolverOptions> settings_for(Depth depth, const AuditPlan& plan) {
  const std::size_t roomy = plan.memory != 0 ? plan.memory : std::size_t{4} << 20;
  const int many = plan.threads != 0 ? plan.threads : 8;
  std::vector<SolverOptions> all{
      {Algorithm::best, 1, roomy},     {Algorithm::best, 2, roomy},
      {Algorithm::best, many, roomy},  {Algorithm::best, 1, kJustANearTable},
      {Algorithm::parallel, 2, roomy}, {Algorithm::dfpn, 2, roomy}};
  if (depth == Depth::shallow) {
    all.insert(all.end(), {{Algorithm::best, 2, kAlwaysFull},
                           {Algorithm::dfpn, 1, kAlwaysFull},
                           {Algorithm::parallel, 1, roomy},
                           {Algorithm::parallel, many, roomy},
                           {Algorithm::parallel, 2, kAlwaysFull},
                           {Algorithm::table, 1, roomy},
                           {Algorithm::table, many, kAlwaysFull},
                           {Algorithm::alphabeta, 2, roomy},
                           {Algorithm::minimax, 2, roomy}});
  }
  std::erase_if(all, [&](const SolverOptions& each) {
    return each.algorithm != plan.algorithm.value_or(each.algorithm);
  });
  return all;
}

/// The cases in one setting. One solver takes them all as a batch, so that each meets what the
/// others left in its tables.
class Sitting {
 public:
  Sitting(const AuditPlan& plan, const SolverOptions& options, Depth depth, Findings& findings)
      : plan_(plan), options_(options), depth_(depth), findings_(findings) {}

  void take(const std::vector<Case>& cases) {
    Solver solver = new_solver(cases.front().board.rules());
    std::size_t next = 0;
    solver.run_batch([&]() -> Solver::BatchItem {
      const bool is_interrupted = plan_.request.interrupt != nullptr && *plan_.request.interrupt;
      while (next < cases.size() && is_too_long(cases[next].board)) ++next;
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
  bool is_too_long(const Board& board) const {
    const int most_empty = board.rules().cells() <= 12 ? 9 : 8;
    return options_.algorithm == Algorithm::minimax && board.empty_cells() > most_empty;
  }

  Solver new_solver(const Rules& rules) const {
    return plan_.make_solver ? plan_.make_solver(rules, options_) : Solver(rules, options_);
  }

  Solution solve(Solver& solver, const Case& each, bool weak) const {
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
    Solver fresh = new_solver(rules);
    mismatch->command = compare(each, solve(fresh, each, weak), weak)
                            ? solve_command(each.board, options_, weak)
                            : audit_command(rules);
    findings_.mismatches.push_back(*mismatch);
  }

  std::optional<Mismatch> compare(const Case& each, const Solution& solution, bool weak) const {
    if (solution.stopped) return std::nullopt;
    const auto mismatch = [&](const char* quantity, std::string expected, std::string found) {
      return Mismatch{each.board,
                      fmt::format("{} by {}", quantity, name_of(options_.algorithm)),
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
                       game_name(rules), name_of(options_.algorithm), plan_.seed, plan_.rounds,
                       plan_.threads != 0 ? fmt::format(" --threads {}", plan_.threads) : "",
                       plan_.memory != 0 ? fmt::format(" --memory {}", plan_.memory) : "",
                       plan_.request.weak ? " --weak" : "");
  }

  const AuditPlan& plan_;
  SolverOptions options_;
  Depth depth_;
  Findings& findings_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

std::string solve_command(const Board& board, const SolverOptions& options, bool weak) {
  std::string command =
      fmt::format("inarow solve --game {} '{}' --to-move {}", game_name(board.rules()),
                  Notation::board_word(board), letter_of(board.to_move()));
  if (options.algorithm != Algorithm::best) {
    command += fmt::format(" --algorithm {}", name_of(options.algorithm));
  }
  if (options.threads != 0) command += fmt::format(" --threads {}", options.threads);
  if (options.memory != 0) command += fmt::format(" --memory {}", options.memory);
  return weak ? command + " --weak" : command;
}

Findings audit_cases(std::vector<Case> cases, Depth depth, const AuditPlan& plan) {
  // std::shuffle differs between libraries, and a mismatch must repeat on another machine.
  std::mt19937_64 random(plan.seed);
  for (std::size_t left = cases.size(); left > 1; --left) {
    std::swap(cases[left - 1], cases[random() % left]);
  }
  Findings findings;
  for (const SolverOptions& options : settings_for(depth, plan)) {
    if (!cases.empty()) Sitting(plan, options, depth, findings).take(cases);
  }
  return findings;
}

}  // namespace inarow
