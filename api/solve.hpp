#pragma once

// What is this position worth? With its best move, a line of play, or the value of every move.

#include "api/position.hpp"
#include "engine/engine.hpp"
#include "formats/answer.hpp"

namespace inarow::api {

struct SolveReply {
  Position position;
  Solution solution;
  bool weak = false;
  bool lists_moves = false;
  bool lists_line = false;

  /// To be put into words. It refers to this reply.
  Answer answer() const {
    return {position.notation, position.word, position.board, solution, weak,
            lists_moves,       lists_line};
  }
  Json json() const { return as_json(answer()); }
};

SolveReply solve(Engine& solver, Position position, const Request& request);

/// The same, with moves to the end of the game, each of which keeps its side's result.
SolveReply line(Engine& solver, Position position, Request request);

/// The value of every move.
SolveReply analyze(Engine& solver, Position position, const Request& request);

/// Whether the calling thread would search from first to last and often look up, so that it could
/// watch for an interrupt itself. It might otherwise wait: for a store's lock, for a thread with a
/// larger stack, for a helper in a search that splits its tree, or through the slow nodes of a
/// large board.
bool searches_on_this_thread(const Engine& solver);

/// The solution of `solve`, or with `every_move` of `analyze`. `poll` is called on this thread a
/// few times a second. Requires: it `searches_on_this_thread`, and the board is of its game.
Solution solve_polling(Engine& solver, const Board& board, bool every_move, const Request& request,
                       std::function<void()> poll);

/// An analysis for one who watches. `on_move` gets each move once its score is known, and last the
/// others. With `results_first`, it also gets one whose result is known before its score.
void watch_analysis(Engine& solver, const Board& board, const Request& request, bool results_first,
                    const std::function<void(const MoveValue&)>& on_move);

/// How much bounds tell.
enum class Known { nothing, result, score };
Known known_from(Bounds bounds);

}  // namespace inarow::api
