#include "formats/drawing.hpp"

#include <fmt/format.h>

#include <vector>

namespace inarow {

std::string draw_board(const Board& board, const Notation& notation,
                       const std::function<std::string(Move)>& label_of) {
  const Rules& rules = board.rules();
  std::vector<std::string> texts;
  std::size_t width = rules.has_column_moves() && rules.width > 9 ? 2 : 1;
  for (int cell = 0; cell < rules.cells(); ++cell) {
    const std::string label = label_of ? label_of({cell}) : "";
    texts.push_back(label.empty() ? std::string(1, letter_of(board.at(cell))) : label);
    width = std::max(width, label.size());
  }

  std::string drawing;
  for (int layer = 0; layer < rules.depth; ++layer) {
    if (rules.depth > 1) drawing += fmt::format("layer {}\n", layer + 1);
    for (int row = rules.height - 1; row >= 0; --row) {
      drawing += fmt::format("{:>3} ", rules.has_column_moves() ? "" : std::to_string(row + 1));
      for (int column = 0; column < rules.width; ++column) {
        drawing += fmt::format(" {:>{}}", texts[rules.cell_at({column, row, layer})], width);
      }
      drawing += '\n';
    }
  }
  drawing += "    ";
  for (int column = 0; column < rules.width; ++column) {
    const std::string name = notation.move_name({rules.cell_at({column})});
    drawing += fmt::format(" {:>{}}", rules.has_column_moves() ? name : name.substr(0, 1), width);
  }
  return drawing + '\n';
}

}  // namespace inarow
