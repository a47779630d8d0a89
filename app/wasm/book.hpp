#pragma once

#include <span>

#include "engine/facts.hpp"

namespace inarow::wasm {

struct BookRow {
  std::string_view position;  ///< Its `stored_form`.
  int score;
};

/// The rows of connect4.store in the order of their positions. The build writes them out, since a
/// browser has no SQLite.
std::span<const BookRow> book_rows();

class BuiltInBook final : public FactSource {
 public:
  std::string name() const override { return "the opening book"; }

  Bounds find(const PackedBoard& board) override {
    const std::string position = stored_form(board, symmetries_);
    const std::span<const BookRow> rows = book_rows();
    const auto row = std::ranges::lower_bound(rows, position, {}, &BookRow::position);
    return row != rows.end() && row->position == position ? Bounds::exactly({row->score})
                                                          : Bounds{};
  }

 private:
  std::vector<Cells> symmetries_ = symmetries_of(Rules::connect4());
};

}  // namespace inarow::wasm
