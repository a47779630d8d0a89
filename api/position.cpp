#include "api/position.hpp"

#include <set>

#include "core/geometry.hpp"
#include "formats/answer.hpp"
#include "formats/game_spec.hpp"
#include "formats/position/tokens.hpp"

namespace inarow::api {
namespace {

std::set<int> cells_on_lines(const Board& board) {
  std::set<int> cells;
  for (const Cells& line : lines_of(board.rules())) {
    const Stone first = board.at(line.front());
    const auto is_same = [&](int cell) { return board.at(cell) == first; };
    if (first != Stone::none && std::ranges::all_of(line, is_same) &&
        std::ranges::none_of(flanks_of(board.rules(), line), is_same)) {
      cells.insert(line.begin(), line.end());
    }
  }
  return cells;
}

Reading read_text(const PositionRequest& request) try {
  Reading reading = request.notation.read(request.text);
  const Stone named = request.notation.to_move_if_even;
  if (!request.side_option.empty() && reading.board.to_move() != named) {
    refuse("{} is to move here, but {} says {}", letter_of(reading.board.to_move()),
           request.side_option, letter_of(named));
  }
  return reading;
} catch (const InputError& error) {
  throw Refusal::of(error, Refusal::Code::bad_position)
      .within(fmt::format("position '{}'", Notation::as_word(request.text)));
}

}  // namespace

std::vector<Board> Position::boards() const {
  if (moves.empty()) return {board};
  std::vector<Stone> cells(board.rules().cells());
  for (int cell = 0; cell < board.rules().cells(); ++cell) cells[cell] = board.at(cell);
  for (const Move move : moves) cells[move.cell] = Stone::none;
  std::vector<Board> all{Board::from_cells(board.rules(), cells, board.at(moves.front().cell))};
  for (const Move move : moves) all.push_back(all.back().after(move));
  return all;
}

Rules read_game(std::string_view spec) try {
  return parse_game(spec);
} catch (const InputError& error) {
  throw Refusal::of(error, Refusal::Code::bad_game);
}

Position position_of(const Notation& notation, Reading reading) {
  // Finding the moves of a drawn board could be a long search, so only written ones count.
  const bool has_moves = !reading.moves.empty() || reading.board.stones() == 0;
  return {notation, std::move(reading.word), reading.board, std::move(reading.moves), has_moves};
}

Position read_position(const PositionRequest& request) {
  Reading reading = read_text(request);
  if (request.moves) return after_moves(reading.board, *request.moves, request.notation.zero_based);
  return position_of(request.notation, std::move(reading));
}

Position after_moves(const Board& start, std::string_view moves, bool zero_based) try {
  const Notation notation{start.rules(), zero_based};
  const std::string text = lowercase(plain(std::string(moves)));
  Reading reading = notation.read_moves(trim(text), start);
  return {notation, Notation::board_word(reading.board), reading.board, std::move(reading.moves)};
} catch (const InputError& error) {
  throw Refusal::of(error, Refusal::Code::bad_move);
}

Json position_json(const Position& position) {
  const Board& board = position.board;
  const Rules& rules = board.rules();
  Json object{{"game", game_name(rules)},
              {"width", rules.width},
              {"height", rules.height},
              {"depth", rules.depth},
              {"k", rules.k},
              {"gravity", rules.gravity},
              {"misere", rules.misere},
              {"exact", rules.exact},
              {"board", Notation::board_word(board)},
              {"to_move", std::string(1, letter_of(board.to_move()))},
              {"finished", board.is_finished()},
              {"winner", nullptr},
              {"line", cells_on_lines(board)},
              {"legal", Json::array()},
              {"played", nullptr}};
  if (const auto winner = winner_of(board)) object["winner"] = std::string(1, letter_of(*winner));
  for (const Move move : board.moves()) object["legal"].push_back(move_json(board, move));
  if (position.has_moves) object["played"] = Json::array();
  for (const Move move : position.moves) object["played"].push_back(move_json(board, move));
  return object;
}

Json move_json(const Board& board, Move move) {
  return {{"move", Notation{board.rules()}.move_name(move)}, {"cell", move.cell}};
}

Json move_json(const Board& board, Move move, Bounds bounds) {
  Json object = move_json(board, move);
  add_value(object, bounds);
  object["plies"] = bounds.is_exact() ? Json(board.plies_to_end(bounds.lower)) : Json();
  return object;
}

}  // namespace inarow::api
