#include "app/calls/calls.hpp"

#include "api/move.hpp"
#include "api/review.hpp"
#include "api/tree.hpp"
#include "app/calls/call.hpp"
#include "formats/position/symbols.hpp"

namespace inarow::calls {
namespace {

Json tree(const Json& call) {
  constexpr int kMostShown = 4000;
  // It takes a moment and some megabytes, so many at once take turns.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  if (!call.contains("tree")) {
    const PositionView view{
        .classroom_scale = true, .most_shown = kMostShown, .most_searched = 600'000};
    return explanation_json(api::tree(position_in(call).board, view), false);
  }
  allow_only(call, {"tree", "branching", "root"});
  const std::string root = text_in(call, "root", "max");
  if (root != "max" && root != "min") throw InputError("root must be max or min");
  const int branching = count_in(call, "branching", 2, kMostShown).value_or(2);
  return explanation_json(
      api::tree({text_in(call, "tree", ""), branching, root == "max", kMostShown}), false);
}

}  // namespace

void Calls::add_proof(const std::string& name, api::PlayableProof proof) {
  if (!proofs_.try_emplace(name, std::move(proof)).second)
    refuse("two proofs are named '{}'", printable(name));
}

std::optional<Calls::Answer> Calls::answer(std::string_view name, std::string_view body) {
  const auto call = [&] { return parse_call(body); };
  const auto at_once = [](Json reply) {
    return Answer(std::in_place_type<Json>, std::move(reply));
  };
  if (name == "position") return at_once(api::position_json(position_in(call())));
  if (name == "tree") return at_once(tree(call()));
  if (name == "proofs") return at_once(list_proofs(call()));
  if (name == "proof") return at_once(explain(call()));
  if (name == "solve") return solve(call());
  if (name == "analyze") return analyze(call());
  if (name == "move") return move(call());
  if (name == "review") return review(call());
  return std::nullopt;
}

Json Calls::list_proofs(const Json& call) const {
  allow_only(call, {});
  Json list = Json::array();
  for (const auto& [name, each] : proofs_) {
    list.push_back({{"name", name}});
    list.back().update(each.json());
  }
  return {{"proofs", list}};
}

Json Calls::explain(const Json& call) const {
  allow_only(call, {"name", "side", "moves"});
  const std::string name = text_in(call, "name", "");
  const auto found = proofs_.find(name);
  if (found == proofs_.end()) refuse("the server has no proof '{}'", printable(name));
  const api::PlayableProof& playable = found->second;
  const api::Position game = api::after_moves(playable.start(), text_in(call, "moves", ""), false);
  return playable.explain(parse_side(text_in(call, "side", "x")), game.moves).json(game.board);
}

Calls::Search Calls::solve(const Json& call) {
  const api::Position position = position_in(call, {"seconds", "weak", "line"});
  const bool is_weak = flag_in(call, "weak");
  const bool wants_line = flag_in(call, "line");
  const double seconds = seconds_for(call);
  const auto solver =
      wants_line ? pool_.borrow(position.board.rules()) : solver_for_moves(position.board);
  return [=](Request request, const Send& send) {
    request.time_limit = seconds;
    request.weak = is_weak;
    send((wants_line ? api::line(*solver, position, request)
                     : api::solve(*solver, position, request))
             .json());
  };
}

Calls::Search Calls::analyze(const Json& call) {
  const Board board = position_in(call, {"seconds", "updates"}).board;
  const bool wants_updates = flag_in(call, "updates");
  const double seconds = seconds_for(call);
  return [=, solver = solver_for_moves(board)](Request request, const Send& send) {
    request.time_limit = seconds;
    api::watch_analysis(*solver, board, request, wants_updates, [&](const MoveValue& value) {
      send(api::move_json(board, value.move, value.bounds));
    });
  };
}

Calls::Search Calls::move(const Json& call) {
  const Board board = position_in(call, {"seconds", "plies", "seed"}).board;
  api::need_a_move(board);
  const api::MoveRequest asked{
      .plies = count_in(call, "plies", 1, Rules::kMaxCells),
      .seed = static_cast<std::uint64_t>(count_in(call, "seed", 0, 1'000'000'000).value_or(0))};
  double seconds = seconds_for(call);
  auto solver = asked.plies ? nullptr : pool_.book_solver(board);
  if (solver) {
    // Only its choice among equal moves is a search, and that has no slot to be long in.
    constexpr double kSecondsForABookMove = 0.1;
    seconds = std::min(seconds, kSecondsForABookMove);
  } else if (!asked.is_quick()) {
    // A deep look needs no solver, but takes a slot for its time.
    solver = pool_.borrow(board.rules());
  }
  return [=](Request request, const Send& send) {
    request.time_limit = seconds;
    send(api::choice_json(board, api::choose_move(solver.get(), board, asked, request)));
  };
}

Calls::Search Calls::review(const Json& call) {
  const api::Position game = position_in(call, {"seconds", "updates", "summary"});
  api::need_moves(game);
  const bool wants_summary = flag_in(call, "summary");
  const api::ReviewRequest asked{.seconds = seconds_for(call),
                                 .wants_best = wants_summary,
                                 .wants_scores = flag_in(call, "updates")};
  return [=, solver = pool_.borrow(game.board.rules())](const Request& request, const Send& send) {
    const std::vector<Board> boards = game.boards();
    api::ReviewRequest heard = asked;
    heard.on_result = [&](std::size_t index, Bounds bounds, api::Known known) {
      Json object{{"ply", index}, {"result", result_name(bounds)}};
      if (known == api::Known::score)
        object.update(
            {{"score", bounds.lower.value}, {"plies", boards[index].plies_to_end(bounds.lower)}});
      send(object);
    };
    const api::ReviewReply reply = api::review(*solver, game, heard, request);
    if (wants_summary) send(reply.json());
  };
}

std::shared_ptr<Engine> Calls::solver_for_moves(const Board& board) {
  const auto from_book = pool_.book_solver(board);
  return from_book ? from_book : pool_.borrow(board.rules());
}

double Calls::seconds_for(const Json& call) const {
  if (!call.contains("seconds")) return time_limit_;
  if (!call["seconds"].is_number() || call["seconds"].get<double>() <= 0) {
    throw InputError("seconds must be a number above 0");
  }
  return std::min(time_limit_, call["seconds"].get<double>());
}

}  // namespace inarow::calls
