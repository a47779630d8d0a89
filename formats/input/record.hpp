#pragma once

#include "formats/notation.hpp"

namespace inarow {

/// The value that a file gives for a position or for one of its moves, for the side to move.
struct Label {
  Score score;
  bool is_weak = false;    ///< It said only win, draw or loss.
  bool is_denied = false;  ///< It said that the result is any other.
  std::string word{};      ///< As it was written.
  std::optional<Move> move{};

  bool agrees_with(Score solved, bool solved_weakly) const {
    const bool is_rough = is_weak || solved_weakly;
    return is_denied != (is_rough ? solved.outcome() == score.outcome() : solved == score);
  }
};

/// One position of a file: a board, or the reason that there is none.
struct PositionRecord {
  std::string word, place, error;
  std::optional<Board> board;
  std::vector<Move> moves;  ///< If it was written as moves.
  Refusal::Code error_code = Refusal::Code::bad_position;
  std::vector<Label> labels;
  std::string label_error;  ///< It matters only to those who use the labels.
  bool ends_file = false;   ///< A 0 among numbers that count from 1 puts the whole file in doubt.

  /// Sets the word and the board. Throws InputError.
  Board read(const Notation& notation, std::string_view text, std::optional<Stone> to_move = {});

  /// Adds a score, `win`, `draw` or `loss`. False if the word is not one of them or `unknown`.
  bool read_label(std::string_view text);

  /// Adds the label at the end of a line, if it has one, and returns the rest.
  std::string_view take_label(std::string_view line);

  /// For a field that is meant for a label, and may be blank. UCI's are `for_x`.
  void expect_label(std::string_view text, bool for_x = false);

  /// A score for each column, or for each cell without gravity; blank or -99 for an illegal move.
  void expect_move_labels(std::span<const std::string> scores, bool weak);
};

}  // namespace inarow
