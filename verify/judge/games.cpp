#include "verify/judge/games.hpp"

#include "core/contradiction.hpp"

namespace inarow {

/// The engine's move in one game, if it is to move, and then the answer to it.
struct Games::Turn {
  enum class End { none, kept, let_go, unsolved };

  TestPosition question;
  std::optional<Reply> reply;
  std::uint64_t seed;
  End end = End::none;

  void play(Move move) {
    question.board.play(move);
    question.moves->push_back(move);
    if (question.board.is_finished()) end = End::kept;
  }
};

Games::Games(Engine& solver, int count, std::uint64_t seed, const Request& request)
    : solver_(solver), play_(solver.rules()), seeds_(seed) {
  const TestPosition start{Board(solver.rules()), std::vector<Move>()};
  Request weak = request;
  weak.weak = true;
  const Solution solution = solver.solve(start.board, weak);
  if (solution.stopped) {
    record_.unsolved = count;
    return;
  }
  const Score for_x = solution.bounds.lower;
  result_ = std::max(for_x, -for_x);
  std::vector<Turn> as_o;
  for (int game = 0; game < count; ++game) {
    if (for_x > Score{0} || (for_x == Score{0} && game % 2 == 0)) {
      questions_.push_back(start);
    } else {
      as_o.push_back({start, std::nullopt, seeds_()});
    }
  }
  std::vector<GradedReply> none;
  advance(as_o, request, none);
}

std::vector<GradedReply> Games::play(std::span<const Reply> replies, const Request& request) {
  std::vector<Turn> turns;
  for (std::size_t game = 0; game < replies.size(); ++game)
    turns.push_back({questions_[game], replies[game], seeds_()});
  questions_.clear();
  std::vector<GradedReply> faults;
  advance(turns, request, faults);
  return faults;
}

void Games::advance(const std::vector<Turn>& turns, const Request& request,
                    std::vector<GradedReply>& faults) {
  solver_.run_each(turns, [&](Turn turn) {
    take_turn(turn, request);
    return [&, turn = std::move(turn)] {
      if (turn.end == Turn::End::none) questions_.push_back(turn.question);
      if (turn.end == Turn::End::kept) ++record_.results_kept;
      if (turn.end == Turn::End::unsolved) ++record_.unsolved;
      if (turn.end != Turn::End::let_go) return;
      faults.push_back(
          {turn.question, *turn.reply, turn.reply->move ? Grade::blunder : Grade::illegal});
      ++record_.let_go[turn.question.board.stones()];
      keep_earlier(record_.earliest, faults.back());
    };
  });
}

void Games::take_turn(Turn& turn, const Request& request) {
  const Board& board = turn.question.board;
  // The distance to a win is out of reach in the openings of free placement.
  Request asked = request;
  asked.weak |= board.rules().is_free_placement();
  RootSearch root(solver_, asked);
  try {
    root.job().check();
    if (const std::optional<Reply>& reply = turn.reply) {
      if (!reply->move || root.reaches(board.after(*reply->move), result_.to_refute())) {
        turn.end = Turn::End::let_go;
        if (!reply->is_fatal) turn.question.truth = truth_about(solver_, board, request);
        return;
      }
      turn.play(*reply->move);
    }
    if (!board.is_finished()) turn.play(best_reply(root, board, turn.seed, !asked.weak));
  } catch (const Stopped&) {
    if (root.job().is_interrupted()) throw;
    turn.end = Turn::End::unsolved;
  }
}

/// Any move that holds a draw. A lost game is fought out to within one move of the longest.
Move Games::best_reply(RootSearch& root, const Board& board, std::uint64_t seed,
                       bool knows_distance) {
  std::mt19937_64 random(seed);
  const std::vector<Move> moves = play_.shuffled_moves(board, 2, random);
  Score target = -result_;
  if (result_ > Score{0}) {
    if (!knows_distance) return moves.front();
    const Solution solution = root.solve(board);
    if (solution.stopped) throw Stopped();
    target = solution.bounds.lower.previous();
  }
  for (const Move move : moves) {
    if (!root.reaches(board.after(move), target.to_refute())) return move;
  }
  throw Contradiction("on " + Notation::board_word(board));
}

}  // namespace inarow
