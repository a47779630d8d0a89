#include "verify/prover/prover.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <utility>

#include "core/contradiction.hpp"
#include "core/geometry.hpp"
#include "engine/root_search.hpp"
#include "formats/answer.hpp"
#include "formats/text.hpp"
#include "verify/checker/checker.hpp"
#include "verify/prover/attack_writer.hpp"
#include "verify/prover/memory.hpp"
#include "verify/prover/witness_search.hpp"
#include "verify/self_check/cases.hpp"

namespace inarow {
namespace {

using Answers = std::map<int, int>;

/// The commonest answer is written once, for all the moves that are not listed.
std::string words_of(const Answers& answers) {
  std::map<int, int> uses;
  std::pair<int, int> commonest{1, -1};
  for (const auto& [move, answer] : answers) {
    if (++uses[answer] > commonest.first) commonest = {uses[answer], answer};
  }
  std::string words = "answers";
  for (const auto& [move, answer] : answers) {
    if (answer != commonest.second) words += fmt::format(" {}:{}", move, answer);
  }
  return commonest.second < 0 ? words : fmt::format("{} *:{}", words, commonest.second);
}

/// The step counts patterns from the start of its own walk, before which the strategy had
/// `earlier`.
std::string lemma_of(const DefenceStep& step, int cells, char player, std::size_t earlier) {
  std::string text;
  for (int cell = 0; cell < cells; ++cell) {
    const std::array<char, 4> letters{'-', player, proof::opponent_of(player), '.'};
    text +=
        letters[(has_cell(step.attacker, cell) ? 2 : 0) + (has_cell(step.defender, cell) ? 1 : 0)];
  }
  text += step.uses_own_lines ? " defends" : " blocks";
  for (const Uint512 pair : step.pairs) {
    text += fmt::format(" {}:{}", first_index(pair), first_index(without_first(pair)));
  }
  for (const auto& [reply, groups] : step.replies) {
    text += fmt::format(" {}=", reply);
    for (const auto& group : groups)
      text += fmt::format("{}{}", text.back() == '=' ? "" : "/", fmt::join(group, ","));
  }
  for (const auto& [answer, next, symmetry] : step.plans) {
    text += fmt::format(" {}:{}:{}", answer.cell, earlier + next, symmetry);
  }
  return text;
}

bool uses_attacks(proof::Goal goal, const StrategySource* source) {
  return goal.must_win && source != nullptr && source->plans_attacks();
}

/// Walks one player's strategy depth first, and writes each lemma after those that it rests on.
class StrategyWriter {
 public:
  StrategyWriter(const proof::Rules& rules, const std::vector<Cells>& symmetries, proof::Goal goal,
                 RootSearch& root, StrategySource* source,
                 std::function<void(const std::string&)> write_lemma)
      : rules_(rules),
        goal_(goal),
        proved_(symmetries),
        root_(root),
        source_(source),
        write_lemma_(std::move(write_lemma)) {
    if (uses_attacks(goal, source)) attacks_.emplace(rules, *source, root.job(), write_lemma_);
  }

  /// The player's move, with all that it needs written. Requires: the goal can be met.
  Move prove_a_move(const Board& board) {
    if (const auto move = move_needing_no_search(board)) return *move;
    const Move move = move_by_search(board);
    prove_all_moves(board.after(move));
    return move;
  }

  /// Writes the lemma for a board on which the opponent is to move.
  void prove_all_moves(const Board& board) {
    root_.job().check();
    const proof::Board cells = referee_position(board).cells;
    if (board.is_finished() || prove_by_patterns(board) || prove_by_witness(cells)) return;
    Answers answers;
    if (attacks_) {
      const auto [words, unmet] = attacks_->cover(board);
      for (const Move move : unmet) answers[move.cell] = prove_a_move(board.after(move)).cell;
      return add(cells, words_of(answers) + words);
    }
    Sequences sequences;
    for (const Move move : board.moves()) {
      const Board next = board.after(move);
      if (next.is_finished() || is_lost_to_threats(next, sequences)) continue;
      answers[move.cell] = prove_a_move(next).cell;
    }
    add(cells, words_of(answers) + sequences.words);
  }

 private:
  struct Sequences {
    std::vector<proof::Cells> moves;
    std::string words;
  };

  bool prove_by_patterns(const Board& board) {
    if (goal_.must_win || source_ == nullptr) return false;
    const auto write = [&, earlier = patterns_](const DefenceStep& step) {
      write_lemma_(lemma_of(step, rules_.size(), goal_.player, earlier));
      ++patterns_;
    };
    const bool holds = source_->walk_defence(board, root_.job(), write);
    if (holds) proved_.insert(referee_position(board).cells);
    return holds;
  }

  /// Whether one of the sequences wins for the side to move, once a new one is added if need be.
  bool is_lost_to_threats(const Board& board, Sequences& sequences) const {
    // This leaves room in a line for the board, an answer to each move and one more sequence.
    constexpr std::size_t kMostBytes = 2500;
    if (source_ == nullptr) return false;
    const proof::Board cells = referee_position(board).cells;
    for (const proof::Cells& moves : sequences.moves) {
      if (proof::sequence_wins(rules_, goal_.player, cells, moves)) return true;
    }
    proof::Cells moves;
    for (const Move move : source_->win_by_threats(board)) moves.push_back(move.cell);
    if (moves.empty() || sequences.words.size() > kMostBytes) return false;
    sequences.words += fmt::format(" {}", fmt::join(moves, ","));
    sequences.moves.push_back(moves);
    return true;
  }

  /// One that ends the game well, or else leads to a lemma already written, or else to a witness.
  std::optional<Move> move_needing_no_search(const Board& board) {
    proof::Board cells = referee_position(board).cells;
    const std::vector<Move> moves = board.moves();
    const auto first_move_to = [&](const auto& is_good) -> std::optional<Move> {
      for (const Move move : moves) {
        cells[move.cell] = goal_.player;
        if (is_good(rules_.end_after(cells, move.cell))) return move;
        cells[move.cell] = '.';
      }
      return std::nullopt;
    };
    using proof::End;
    if (const auto move = first_move_to([&](End end) { return goal_.is_met_by(end); })) return move;
    if (const auto move =
            first_move_to([&](End end) { return end == End::none && proved_.contains(cells); })) {
      return move;
    }
    return first_move_to([&](End end) { return end == End::none && prove_by_witness(cells); });
  }

  /// A quick win has a short proof, even where a draw would do, and costs little to look for
  /// unless the search has threats to go by.
  Move move_by_search(const Board& board) {
    const Score enough{goal_.must_win ? 1 : 0};
    for (const int plies : {3, 7}) {
      const Score quick = Score::win_in(plies, board.empty_cells());
      if (quick <= enough || board.rules().is_free_placement()) break;
      if (const auto move = root_.move_reaching(board, quick)) return *move;
    }
    if (!goal_.must_win && board.rules().gravity && !board.rules().misere) {
      for (const Move move : blocks_of_lone_lines(board)) {
        if (!root_.reaches(board.after(move), enough.to_refute())) return move;
      }
    }
    if (const auto move = root_.move_reaching(board, enough)) return *move;
    throw Contradiction("on " + Notation::board_word(board));
  }

  /// The moves that block a line, the fullest first, if none of the opponent's lines cross. Then a
  /// few blocks lead to a witness. Among lines that cross, the search's moves give shorter proofs.
  std::vector<Move> blocks_of_lone_lines(const Board& board) const {
    const proof::Board cells = referee_position(board).cells;
    std::vector<int> lacking(cells.size());  // for each empty cell, the stones that its line lacks
    for (const proof::Line& each : rules_.lines()) {
      const proof::Cells& line = each.cells;
      const auto count = [&](char stone) {
        return static_cast<int>(std::count_if(line.begin(), line.end(),
                                              [&](int cell) { return cells[cell] == stone; }));
      };
      if (count(goal_.player) > 0) continue;
      for (const int cell : line) {
        if (cells[cell] == '.' && std::exchange(lacking[cell], count('.')) != 0) return {};
      }
    }
    std::vector<Move> moves = board.moves();
    std::erase_if(moves, [&](Move move) { return lacking[move.cell] == 0; });
    std::stable_sort(moves.begin(), moves.end(),
                     [&](Move one, Move other) { return lacking[one.cell] < lacking[other.cell]; });
    return moves;
  }

  bool prove_by_witness(const proof::Board& cells) {
    const auto witness = find_witness(rules_, goal_, cells);
    if (witness) add(cells, *witness);
    return witness.has_value();
  }

  void add(const proof::Board& cells, const std::string& reason) {
    proved_.insert(cells);
    write_lemma_(cells + ' ' + reason);
  }

  const proof::Rules& rules_;
  proof::Goal goal_;
  proof::BoardSet proved_;
  RootSearch& root_;
  StrategySource* source_;
  std::function<void(const std::string&)> write_lemma_;
  std::optional<AttackWriter> attacks_;
  std::size_t patterns_ = 0;
};

/// The oldest that will do.
int version_for(const proof::Claim& claim, const StrategySource* source) {
  const proof::Game& game = claim.game;
  if (!game.is_free_placement()) return 1;
  if (game.exact || game.cells() > 256) return 4;
  const proof::Goal goal = proof::goals_of(claim).front();
  const bool needs_3 = game.cells() > 128 || uses_attacks(goal, source) ||
                       (!goal.must_win && proves_by_paired_replies(game.k));
  return needs_3 ? 3 : 2;
}

std::string header_of(const proof::Claim& claim, const std::vector<Cells>& symmetries,
                      const StrategySource* source) {
  const proof::Game& game = claim.game;
  std::string text =
      fmt::format("{} {}\ngame {} {} {} {}{}{}{}\nclaim {} {} {}\n", proof::kMagic,
                  version_for(claim, source), game.width, game.height, game.depth, game.k,
                  game.gravity ? " gravity" : "", game.misere ? " misere" : "",
                  game.exact ? " exact" : "", claim.board, claim.to_move, claim.result);
  for (const Cells& image : symmetries) text += fmt::format("symmetry {}\n", fmt::join(image, " "));
  return text;
}

void search_and_write(Engine& solver, const Board& board, Request request,
                      const std::function<void(std::string_view)>& write, ProofSummary& summary) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  request.weak = true;
  request.detail = Detail::score;
  RootSearch root(solver, request);
  const Solution solution = root.solve(board);
  if (solution.stopped) throw Stopped();
  summary.outcome = solution.bounds.lower.outcome();

  const proof::Claim claim{checker_game(board.rules()), referee_position(board).cells,
                           letter_of(board.to_move()), std::string(result_name(solution.bounds))};
  const proof::Rules rules(claim.game);
  std::vector<Cells> symmetries = all_symmetries_of(board.rules());
  symmetries.erase(symmetries.begin());  // the identity

  std::string piece = header_of(claim, symmetries, solver.backend_as<StrategySource>());
  const auto flush = [&] {
    need_room_for_proof(summary.lemmas, solver.memory());
    summary.bytes += piece.size();
    write(piece);
    piece.clear();
  };
  const auto write_lemma = [&](const std::string& lemma) {
    ++summary.lemmas;
    piece += lemma + '\n';
    if (piece.size() >= kPieceBytes) flush();
  };
  for (const proof::Goal goal : proof::goals_of(claim)) {
    piece += fmt::format("strategy {} {}\n", goal.player, goal.must_win ? "wins" : "holds");
    StrategyWriter strategy(rules, symmetries, goal, root, solver.backend_as<StrategySource>(),
                            write_lemma);
    if (goal.player == claim.to_move && !board.is_finished()) {
      const Move first = strategy.prove_a_move(board);
      piece += fmt::format("root {}\n", first.cell);
    } else {
      strategy.prove_all_moves(board);
      piece += "root\n";
    }
  }
  piece += "end\n";
  flush();
}

}  // namespace

void write_proof(Engine& solver, const Board& board, const Request& request,
                 const std::function<void(std::string_view)>& write, ProofSummary& summary) {
  solver.with_enough_stack([&] { search_and_write(solver, board, request, write, summary); });
}

}  // namespace inarow
