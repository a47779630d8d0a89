#pragma once

#include <optional>
#include <string>

#include "formats/line_reader.hpp"
#include "formats/notation.hpp"

namespace inarow {

/// The value that a file gives for a position.
struct Label {
  Score score;
  bool is_weak = false;  ///< It said only win, draw or loss.

  bool agrees_with(Score solved, bool solved_weakly) const {
    return is_weak || solved_weakly ? solved.outcome() == score.outcome() : solved == score;
  }
};

/// One line of a file of positions: a board, or the reason that there is none.
struct PositionRecord {
  std::string word;
  std::string place;
  std::optional<Board> board;
  std::optional<Label> label;
  std::string label_word;  ///< As it was written.
  std::string error;
  bool ends_file = false;  ///< The error puts the whole file in doubt.
};

/// What the user has said about a file. Its first line may say the rest.
struct NotationChoice {
  std::optional<Rules> rules;
  bool zero_based = false;
  Stone to_move_if_even = Stone::x;
};

/// A file of positions, one to a line, read as it arrives.
class PositionFile {
 public:
  /// Reads up to the first line that is not blank. Throws InputError if the file cannot be read, or
  /// names another game than `choice` does.
  PositionFile(const std::string& path, const NotationChoice& choice,
               const std::atomic<bool>* interrupt = nullptr);

  const Notation& notation() const { return notation_; }

  /// Throws InputError where no later line could be trusted.
  std::optional<PositionRecord> next();

 private:
  PositionRecord read_record(const LineReader::Line& line) const;
  void refuse_other_game(const std::string& comment) const;

  LineReader lines_;
  Notation notation_;
  std::optional<LineReader::Line> first_line_;
  bool ended_ = false;
};

}  // namespace inarow
