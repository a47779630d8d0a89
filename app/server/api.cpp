#include "app/server/api.hpp"

#include <fmt/format.h>

#include <set>

#include "app/server/call.hpp"
#include "core/geometry.hpp"
#include "engine/explain.hpp"
#include "engine/opponent.hpp"
#include "engine/root_search.hpp"
#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "formats/symbols.hpp"
#include "formats/text.hpp"
#include "formats/trees.hpp"

namespace inarow::server {
namespace {

Json move_json(const Board& board, Move move) {
  return {{"move", Notation{board.rules()}.move_name(move)}, {"cell", move.cell}};
}

Json valued_move_json(const Board& board, Move move, Bounds bounds) {
  Json object = move_json(board, move);
  add_value(object, bounds);
  object["plies"] = bounds.is_exact() ? Json(board.plies_to_end(bounds.lower)) : Json();
  return object;
}

std::set<int> cells_on_lines(const Board& board) {
  std::set<int> cells;
  for (const Cells& line : lines_of(board.rules())) {
    const Stone first = board.at(line.front());
    const auto is_same = [&](int cell) { return board.at(cell) == first; };
    if (first != Stone::none && std::all_of(line.begin(), line.end(), is_same)) {
      cells.insert(line.begin(), line.end());
    }
  }
  return cells;
}

/// How much bounds tell: nothing, the result, or the score.
int knowledge_in(Bounds bounds) {
  return bounds.is_exact() ? 2 : result_name(bounds) != "unknown" ? 1 : 0;
}

}  // namespace

Json Api::position(const Json& call) {
  const Line line = line_in(call);
  const Board& board = line.boards.back();
  const Rules& rules = board.rules();
  Json object{{"game", game_name(rules)},
              {"width", rules.width},
              {"height", rules.height},
              {"depth", rules.depth},
              {"k", rules.k},
              {"gravity", rules.gravity},
              {"misere", rules.misere},
              {"board", Notation::board_word(board)},
              {"to_move", std::string(1, letter_of(board.to_move()))},
              {"finished", board.is_finished()},
              {"winner", nullptr},
              {"line", cells_on_lines(board)},
              {"legal", Json::array()},
              {"played", nullptr}};
  if (const auto winner = winner_of(board)) object["winner"] = std::string(1, letter_of(*winner));
  for (const Move move : board.moves()) object["legal"].push_back(move_json(board, move));
  if (!line.is_drawn) object["played"] = Json::array();
  for (const Move move : line.moves) object["played"].push_back(move_json(board, move));
  return object;
}

Json Api::tree(const Json& call) {
  constexpr int kMostShown = 4000;
  // It takes a moment and some megabytes, so many at once take turns.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  if (!call.contains("tree")) {
    const PositionView view{
        .classroom_scale = true, .most_shown = kMostShown, .most_searched = 600'000};
    return explanation_json(explain(line_in(call).boards.back(), view), false);
  }
  allow_only(call, {"tree", "branching", "root"});
  const std::string root = text_in(call, "root", "max");
  if (root != "max" && root != "min") throw InputError("root must be max or min");
  const NumberTree tree =
      parse_tree(text_in(call, "tree", ""), count_in(call, "branching", 2, kMostShown).value_or(2),
                 kMostShown);
  return explanation_json(explain(tree, root == "max"), false);
}

Json Api::proofs(const Json& call) const {
  allow_only(call, {});
  Json list = Json::array();
  for (const auto& [name, each] : proofs_) {
    const proof::Claim& claim = each.claim();
    list.push_back({{"name", name},
                    {"game", name_of(claim.game)},
                    {"position", proof::position_of(claim)},
                    {"to_move", std::string(1, claim.to_move)},
                    {"result", claim.result},
                    {"sides", Json::array()}});
    for (const Stone side : {Stone::x, Stone::o}) {
      if (each.plays(side)) list.back()["sides"].push_back(std::string(1, letter_of(side)));
    }
  }
  return {{"proofs", list}};
}

Json Api::proof(const Json& call) const {
  allow_only(call, {"name", "side", "moves"});
  const std::string name = text_in(call, "name", "");
  const auto found = proofs_.find(name);
  if (found == proofs_.end())
    throw InputError(fmt::format("the server has no proof '{}'", printable(name)));
  const Line line = line_from(found->second.start(), call);
  const auto advice = found->second.advise(parse_side(text_in(call, "side", "x")), line.moves);
  return {{"reply", advice.move ? move_json(line.boards.back(), *advice.move) : Json()},
          {"grounds", advice.kind},
          {"text", advice.text},
          {"pairs", advice.grounds.pairs},
          {"cells", advice.grounds.cells}};
}

Api::Search Api::move(const Json& call) {
  const Board board = line_in(call, {"seconds", "plies", "seed"}).boards.back();
  if (board.is_finished()) throw InputError("the game is already over");
  const auto plies = count_in(call, "plies", 1, Rules::kMaxCells);
  const int seed = count_in(call, "seed", 0, 1'000'000'000).value_or(0);
  const double seconds = seconds_for(call);
  // A deep look needs no solver, but takes a slot for its time.
  const auto solver = plies && *plies <= 2 ? nullptr : pool_.borrow(board.rules());
  return [=](Request request, const Send& send) {
    request.time_limit = seconds;
    const Choice choice = plies ? lookahead_move(board, *plies, seed, request)
                                : perfect_move(*solver, board, seed, request);
    Json object = choice.is_estimate ? move_json(board, choice.move)
                                     : valued_move_json(board, choice.move, choice.bounds);
    object["estimate"] = choice.is_estimate;
    send(object);
  };
}

Api::Search Api::analyze(const Json& call) {
  const Board board = line_in(call, {"seconds", "updates"}).boards.back();
  const bool wants_updates = flag_in(call, "updates");
  const double seconds = seconds_for(call);
  return [=, solver = pool_.borrow(board.rules())](Request request, const Send& send) {
    request.time_limit = seconds;
    std::map<int, int> told;  // by cell, the knowledge in its last line
    const auto tell = [&](const Solution& analysis, int least_knowledge) {
      for (const auto& [move, bounds] : analysis.moves) {
        int& last = told.try_emplace(move.cell, -1).first->second;
        if (knowledge_in(bounds) < least_knowledge || knowledge_in(bounds) <= last) continue;
        last = knowledge_in(bounds);
        send(valued_move_json(board, move, bounds));
      }
    };
    const auto hear = [&](const Solution& so_far) { tell(so_far, wants_updates ? 1 : 2); };
    solver->with_enough_stack([&] { tell(RootSearch(*solver, request).analyze(board, hear), 0); });
  };
}

Api::Search Api::review(const Json& call) {
  const Line line = line_in(call, {"seconds", "updates"});
  if (line.is_drawn) throw InputError("a review needs the position as a list of moves");
  const bool wants_updates = flag_in(call, "updates");
  const double seconds = seconds_for(call);
  return [=, solver = pool_.borrow(line.boards[0].rules())](Request request, const Send& send) {
    request.time_limit = seconds;
    request.detail = Detail::score;
    const TimeBudget budget(request);
    std::vector<int> told(line.boards.size(), -1);
    // From the end, where it is quickest, and each answer helps with the one before it.
    const auto go_through = [&](bool is_weak, double most_seconds) {
      const TimeBudget part(budget.next(most_seconds));
      for (std::size_t ply = line.boards.size(); ply-- > 0;) {
        Request each = part.next();
        each.weak = is_weak;
        const Board& board = line.boards[ply];
        // What the book or the rules say takes no time.
        const Bounds bounds =
            (part.is_spent() ? solver->bounds(board) : solver->solve(board, each).bounds);
        Json object{{"ply", ply}, {"result", result_name(bounds)}};
        const int knowledge = is_weak ? std::min(knowledge_in(bounds), 1) : knowledge_in(bounds);
        if (knowledge == 2) {
          object["score"] = bounds.lower.value;
          object["plies"] = board.plies_to_end(bounds.lower);
        }
        if (knowledge > told[ply]) send(object);
        told[ply] = std::max(told[ply], knowledge);
      }
    };
    go_through(true, wants_updates ? seconds * 0.7 : seconds);
    if (wants_updates) go_through(false, seconds * 0.3);
  };
}

double Api::seconds_for(const Json& call) const {
  if (!call.contains("seconds")) return time_limit_;
  if (!call["seconds"].is_number() || call["seconds"].get<double>() <= 0) {
    throw InputError("seconds must be a number above 0");
  }
  return std::min(time_limit_, call["seconds"].get<double>());
}

}  // namespace inarow::server
