#include "python/arrays.hpp"

#include <fmt/ranges.h>

#include <cstring>
#include <numeric>

#include "formats/actions.hpp"
#include "formats/text.hpp"
#include "python/bindings.hpp"

namespace inarow::python {
namespace {

std::string shape_text(const ArrayShape& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

ArrayShape joined(ArrayShape first, const ArrayShape& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

int surplus_of_x(const std::vector<Stone>& stones) {
  return static_cast<int>(std::ranges::count(stones, Stone::x) -
                          std::ranges::count(stones, Stone::o));
}

void swap_colours(std::vector<Stone>& stones) {
  for (Stone& stone : stones) stone = stone == Stone::none ? stone : opponent_of(stone);
}

}  // namespace

/// Doubles in bytes, which need not be aligned.
class ArrayReader::Numbers {
 public:
  explicit Numbers(std::string_view bytes) : bytes_(bytes) {}

  int size() const { return static_cast<int>(bytes_.size() / sizeof(double)); }

  double operator[](int index) const {
    double number = 0;
    std::memcpy(&number, bytes_.data() + sizeof(double) * index, sizeof(double));
    return number;
  }

  bool has_in(int begin, int end, const auto& is_wanted) const {
    for (int index = begin; index < end; ++index) {
      if (is_wanted((*this)[index])) return true;
    }
    return false;
  }

 private:
  std::string_view bytes_;
};

ArrayReader::ArrayReader(const Rules& rules, const ArrayShape& shape, bool is_batch, char kind,
                         const std::optional<std::string>& layout)
    : rules_(rules),
      whole_shape_(shape),
      shape_(shape.begin() + (is_batch && !shape.empty() ? 1 : 0), shape.end()),
      grid_{static_cast<std::size_t>(rules.height), static_cast<std::size_t>(rules.width)},
      is_batch_(is_batch),
      kind_(kind),
      is_layout_named_(layout.has_value()) {
  struct Named {
    std::string_view name;
    Layout layout;
  };
  static constexpr std::array<Named, 6> kLayouts{
      {{"cells", Layout::cells},
       {"moves", Layout::moves},
       {"planes-first", Layout::planes_first},
       {"planes-last", Layout::planes_last},
       {"openspiel", Layout::openspiel},
       {"openspiel-egocentric", Layout::openspiel_egocentric}}};
  if (rules.depth > 1) grid_.insert(grid_.begin(), rules.depth);
  if (layout) {
    const auto* const named = std::ranges::find(kLayouts, *layout, &Named::name);
    if (named == kLayouts.end()) refuse("layout is not one of {}", names_of(kLayouts));
    if (!fits(named->layout))
      refuse("an array of shape {} cannot have the layout {} in this game", shape_text(shape),
             *layout);
    layout_ = named->layout;
  } else {
    layout_ = layout_by_shape();
  }
  const bool takes_truth_values = layout_ != Layout::cells && layout_ != Layout::moves;
  if (!contains("iuf", kind) && (kind != 'b' || !takes_truth_values)) {
    refuse(
        "the cells are not of a type of numbers, and have the shape {}; truth values must be "
        "planes{}",
        shape_text(shape), is_batch ? ", with an axis for the batch" : "");
  }
}

bool ArrayReader::fits(Layout layout) const {
  const auto cells = static_cast<std::size_t>(rules_.cells());
  switch (layout) {
    case Layout::cells:
      return shape_ == grid_ || shape_ == ArrayShape{cells};
    case Layout::moves:
      // NumPy makes floats of an empty list.
      return !is_batch_ && shape_.size() == 1 && shape_[0] <= cells &&
             (shape_[0] == 0 || contains("iu", kind_));
    case Layout::planes_first:
      return shape_ == joined({2}, grid_);
    case Layout::planes_last:
      return shape_ == joined(grid_, {2});
    case Layout::openspiel_egocentric:
      return rules_.gravity && fits(Layout::openspiel);
    case Layout::openspiel:
      break;
  }
  return rules_.depth == 1 && (shape_ == joined({3}, grid_) || shape_ == ArrayShape{3, cells} ||
                               shape_ == ArrayShape{3 * cells});
}

ArrayReader::Layout ArrayReader::layout_by_shape() const {
  using enum Layout;
  for (const Layout layout : {cells, moves, planes_first, planes_last, openspiel}) {
    if (!fits(layout)) continue;
    if (layout == planes_first && fits(planes_last)) {
      refuse(
          "on this board, planes of shape {} could be first or last; give layout='planes-first' or "
          "'planes-last'",
          shape_text(shape_));
    }
    return layout;
  }
  refuse_shape();
}

void ArrayReader::refuse_shape() const {
  refuse("the shape is {}, and {} is {} or ({},), or as planes {}{} or {}; {}",
         shape_text(whole_shape_), is_batch_ ? "each board" : "a board", shape_text(grid_),
         rules_.cells(), shape_text(joined({2}, grid_)),
         rules_.depth == 1 ? ", " + shape_text(joined({3}, grid_)) : "",
         shape_text(joined(grid_, {2})),
         is_batch_ ? "lists of moves need layout='moves'" : "moves are a list of whole numbers");
}

void ArrayReader::refuse_board(const std::string& cause) const {
  throw Refusal(Refusal::Code::bad_position,
                is_batch_ ? fmt::format("board {}, {}", boards_read_, cause) : cause);
}

Board ArrayReader::read_one(std::string_view doubles, Stone side) try {
  const Numbers numbers(doubles);
  if (layout_ == Layout::moves) return read_moves(numbers);
  const auto as_board = [&] {
    return Board::from_cells(rules_, read_board(numbers), tells_side() ? Stone::x : side);
  };
  if (!could_be_moves(numbers)) return as_board();

  // As many moves as there are cells: a whole game.
  const auto played = unless_refused([&] { return read_moves(numbers); });
  if (!played) return as_board();
  if (unless_refused(as_board).value_or(*played) != *played)
    refuse("these numbers could be cells or moves; give Board layout='cells' or layout='moves'");
  return *played;
} catch (const InputError& error) {
  throw Refusal::of(error, Refusal::Code::bad_position);
}

std::string ArrayReader::read_more(std::string_view doubles) {
  const std::size_t bytes =
      std::accumulate(shape_.begin(), shape_.end(), sizeof(double), std::multiplies());
  std::string cells;
  for (; doubles.size() >= bytes; doubles.remove_prefix(bytes), ++boards_read_) {
    for (const Stone stone : read_board(Numbers(doubles.substr(0, bytes))))
      cells += static_cast<char>(stone);
  }
  return cells;
}

/// Each action must come as often as it has cells. That rules nearly every board out at once.
bool ArrayReader::could_be_moves(const Numbers& numbers) const {
  if (is_layout_named_ || !fits(Layout::moves)) return false;
  const int actions = count_actions(rules_);
  std::array<int, Rules::kMaxCells> uses{};
  return !numbers.has_in(0, numbers.size(), [&](double action) {
    return action < 0 || action >= actions ||
           ++uses[static_cast<int>(action)] > rules_.cells() / actions;
  });
}

Board ArrayReader::read_moves(const Numbers& numbers) const {
  Board board(rules_);
  for (int index = 0; index < numbers.size(); ++index) {
    try {
      board = after_action(board,
                           static_cast<std::int64_t>(std::clamp(numbers[index], -0x1p62, 0x1p62)));
    } catch (const InputError& error) {
      throw Refusal(Refusal::Code::bad_move,
                    fmt::format("as moves from 0, at index {}: {}", index, error.what()));
    }
  }
  return board;
}

std::vector<Stone> ArrayReader::read_board(const Numbers& numbers) {
  if (layout_ == Layout::cells) return read_cells(numbers);
  return layout_ == Layout::planes_first || layout_ == Layout::planes_last
             ? read_planes(numbers)
             : read_openspiel(numbers);
}

std::vector<Stone> ArrayReader::read_cells(const Numbers& numbers) {
  const auto has = [&](double wanted) {
    return numbers.has_in(0, numbers.size(), [=](double number) { return number == wanted; });
  };
  if (number_of_o_ == 0) number_of_o_ = has(-1) ? -1 : has(2) ? 2 : 0;
  std::vector<Stone> stones(rules_.cells());
  for (int cell = 0; cell < rules_.cells(); ++cell) {
    const double number = numbers[cell];
    if (number != 0 && number != 1 && number != number_of_o_)
      refuse_board(fmt::format("cell {} is {}; a cell is 0, 1 for X, and either 2 or -1 for O",
                               cell, number));
    stones[cell] = number == 0 ? Stone::none : number == 1 ? Stone::x : Stone::o;
  }
  return stones;
}

/// The plane with more stones is X's, and of two with as many, the first.
std::vector<Stone> ArrayReader::read_planes(const Numbers& numbers) const {
  const int cells = rules_.cells();
  const bool are_last = layout_ == Layout::planes_last;
  std::vector<Stone> stones(cells);
  for (int cell = 0; cell < cells; ++cell) {
    const double first = numbers[are_last ? 2 * cell : cell];
    const double second = numbers[are_last ? 2 * cell + 1 : cells + cell];
    if ((first != 0 && first != 1) || (second != 0 && second != 1) || first + second > 1) {
      refuse_board(fmt::format("cell {} is [{}, {}]; planes hold 0 and 1, and no cell is in both",
                               cell, first, second));
    }
    stones[cell] = first == 1 ? Stone::x : second == 1 ? Stone::o : Stone::none;
  }
  if (surplus_of_x(stones) < 0) swap_colours(stones);
  return stones;
}

/// As its games' `ObservationTensor` have them. In connect_four the planes are X, O and empty, and
/// the bottom row is the first; with `egocentric_obs_tensor`, the opponent, the observer and empty.
/// In tic_tac_toe and mnk they are empty, O and X. In gomoku they are X, O, and whether X is to
/// move.
std::vector<Stone> ArrayReader::read_openspiel(const Numbers& numbers) const {
  using enum Stone;
  const int cells = rules_.cells();
  if (numbers.has_in(0, 3 * cells, [](double number) { return number != 0 && number != 1; }))
    refuse_board("OpenSpiel's planes hold only 0 and 1");
  const auto third_has = [&](double wanted) {
    return numbers.has_in(2 * cells, 3 * cells, [=](double number) { return number == wanted; });
  };
  const auto planes_with = [&](int cell) {
    return numbers[cell] + numbers[cells + cell] + numbers[2 * cells + cell];
  };
  bool is_one_hot = true;
  for (int cell = 0; cell < cells; ++cell) is_one_hot &= planes_with(cell) == 1;
  const bool is_gomokus = !rules_.gravity && (!third_has(0) || (!third_has(1) && !is_one_hot));
  if (!is_one_hot && !is_gomokus)
    refuse_board(
        "three planes are read as OpenSpiel's, which have each cell in exactly one; give other "
        "planes as two");

  const auto marks = rules_.gravity || is_gomokus ? std::array{x, o, none} : std::array{none, o, x};
  std::vector<Stone> stones(cells);
  for (int cell = 0; cell < cells; ++cell) {
    if (numbers[cell] + numbers[cells + cell] > 1)
      refuse_board(fmt::format("cell {} is in both players' planes", cell));
    const int row = cell / rules_.width;
    const int place = rules_.gravity ? rules_.cell_at({cell % rules_.width, row}) : cell;
    stones[place] = marks[numbers[cell] == 1 ? 0 : numbers[cells + cell] == 1 ? 1 : 2];
  }
  // The observer is taken to be the mover, so the first plane is O's unless it has more stones.
  if (layout_ == Layout::openspiel_egocentric && surplus_of_x(stones) <= 0) swap_colours(stones);
  if (const int surplus = surplus_of_x(stones); surplus != 0 && surplus != 1) {
    refuse_board(fmt::format("the counts do not fit OpenSpiel's planes, which here are {}",
                             rules_.gravity
                                 ? "X, O and empty; or give layout='openspiel-egocentric'"
                             : is_gomokus ? "X, O and the turn"
                                          : "empty, O and X"));
  }
  return stones;
}

}  // namespace inarow::python
