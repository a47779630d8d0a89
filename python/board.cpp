#include <fmt/format.h>

#include "formats/answer.hpp"
#include "formats/drawing.hpp"
#include "formats/game_spec.hpp"
#include "formats/position/symbols.hpp"
#include "python/arrays.hpp"
#include "python/bindings.hpp"

namespace inarow::python {
namespace {

using Side = std::optional<std::string>;

Board parse_board(const std::string& game, const std::string& text, bool zero_based,
                  const Side& side) {
  return read_position(game, text, zero_based, side).board;
}

Move checked_move(const Board& board, std::int64_t action) {
  const int actions = count_actions(board.rules());
  if (action >= 0 && action < actions) return move_of_action(board, static_cast<int>(action));
  throw InputError(fmt::format("there is no move {}: they go from 0 to {}", action, actions - 1));
}

Board read_array(const Board& start, std::string_view doubles, const ArrayShape& shape, char kind,
                 const std::optional<std::string>& layout, const Side& side) {
  const Stone named = side ? parse_side(*side) : Stone::x;
  const Board board =
      ArrayReader(start.rules(), shape, /*is_batch=*/false, kind, layout).read_one(doubles, named);
  if (side && board.to_move() != named)
    refuse("{} is to move here, but to_move says {}", letter_of(board.to_move()), letter_of(named));
  return board;
}

}  // namespace

Board after_action(const Board& board, std::int64_t action) {
  const Move move = checked_move(board, action);
  if (!board.is_finished() && board.rules().has_column_moves() &&
      !board.drop(static_cast<int>(action))) {
    throw InputError(fmt::format("column {}, from 0, is full", action));
  }
  return board.after(move);
}

api::Position position_of(const Board& board) { return {{board.rules()}, "", board, {}, false}; }

api::Position read_position(const std::string& game, const std::string& text, bool zero_based,
                            const std::optional<std::string>& side) try {
  return with_stack(kReaderStackBytes, [&] {
    const Notation notation{api::read_game(game), zero_based, side ? parse_side(*side) : Stone::x};
    return api::read_position({notation, text, std::nullopt, side ? "to_move" : ""});
  });
} catch (const Refusal& refusal) {
  if (refusal.code == Refusal::Code::base_in_doubt)
    throw Refusal(refusal.code,
                  refusal.cause + "; give a list in place of its text, or zero_based");
  if (refusal.code != Refusal::Code::zero_among_moves) throw;
  throw Refusal(refusal.code, "moves count from 1, and one is 0; zero_based may be meant")
      .within(fmt::format("position '{}'", Notation::as_word(text)));
}

void Boards::add(const Board& board) {
  for (int cell = 0; cell < board.rules().cells(); ++cell)
    cells += static_cast<char>(board.at(cell));
  sides += static_cast<char>(board.to_move());
}

Board Boards::at(const Rules& rules, std::size_t index) const try {
  std::vector<Stone> stones;
  for (const char cell : std::string_view(cells).substr(index * rules.cells(), rules.cells())) {
    if (static_cast<unsigned char>(cell) > 2) throw InputError("a cell is not 0, 1 or 2");
    stones.push_back(static_cast<Stone>(cell));
  }
  return Board::from_cells(rules, stones, sides[index] == 2 ? Stone::o : Stone::x);
} catch (const InputError& error) {
  throw InputError(fmt::format("board {}: {}", index, error.what()));
}

std::string action_scores(const Rules& rules, const std::vector<MoveValue>& moves) {
  std::string scores(count_actions(rules), static_cast<char>(kIllegalScore.value));
  for (const auto& [move, bounds] : moves) {
    scores[action_of(rules, move)] =
        static_cast<char>((bounds.is_exact() ? bounds.lower : kUnsolvedScore).value);
  }
  return scores;
}

void bind_board(py::module_& module) {
  py::class_<Boards>(module, "Boards")
      .def(py::init<std::string, std::string>())
      .def(py::init([](const std::vector<Board>& list) {
        Boards boards;
        for (const Board& board : list) boards.add(board);
        return boards;
      }))
      .def("cells", [](const Boards& boards) { return py::bytes(boards.cells); })
      .def("sides", [](const Boards& boards) { return py::bytes(boards.sides); });
  py::class_<ArrayReader>(module, "BatchReader")
      .def(py::init([](const Board& start, const ArrayShape& shape, char kind,
                       const std::optional<std::string>& layout) {
        return ArrayReader(start.rules(), shape, /*is_batch=*/true, kind, layout);
      }))
      .def("read", [](ArrayReader& reader,
                      std::string_view doubles) { return py::bytes(reader.read_more(doubles)); })
      .def("tells_side", &ArrayReader::tells_side);
  py::class_<Board>(module, "Board")
      .def(py::init(&parse_board))
      .def("read_array", &read_array)
      .def("cells",
           [](const Board& board) {
             Boards one;
             one.add(board);
             return py::bytes(one.cells);
           })
      .def("stones", &Board::stones)
      .def("finished", &Board::is_finished)
      .def("game", [](const Board& board) { return game_name(board.rules()); })
      .def("size",
           [](const Board& board) {
             return std::tuple(board.rules().depth, board.rules().height, board.rules().width);
           })
      .def("actions", [](const Board& board) { return count_actions(board.rules()); })
      .def("word", [](const Board& board) { return Notation::board_word(board); })
      .def("drawing", [](const Board& board) { return draw_board(board, {board.rules()}); })
      .def("to_move", [](const Board& board) { return letter_of(board.to_move()); })
      .def("winner",
           [](const Board& board) {
             const auto winner = winner_of(board);
             return winner ? std::optional(letter_of(*winner)) : std::nullopt;
           })
      .def("moves",
           [](const Board& board) {
             std::vector<int> actions;
             for (const Move move : board.moves())
               actions.push_back(action_of(board.rules(), move));
             return actions;
           })
      .def("after", &after_action)
      .def("move_name",
           [](const Board& board, int action) {
             return Notation{board.rules()}.move_name(checked_move(board, action));
           })
      .def("parse_move", [](const Board& board, const std::string& name) {
        return with_stack(kReaderStackBytes, [&] {
          return action_of(board.rules(), Notation{board.rules()}.parse_move(board, name));
        });
      });
}

}  // namespace inarow::python
