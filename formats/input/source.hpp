#pragma once

#include <deque>
#include <functional>

#include "formats/input/fields.hpp"
#include "formats/input/line_reader.hpp"
#include "formats/input/record.hpp"

namespace inarow {

enum class InputFormat { any, lines, pons, fhourstones, openspiel, table, uci, json };

InputFormat parse_input_format(std::string_view name);

/// What the user has said about a file. The file may say the rest.
struct NotationChoice {
  std::optional<Rules> rules;
  bool zero_based = false;
  Stone to_move_if_even = Stone::x;
  InputFormat format = InputFormat::any;
  std::string column{};  ///< The name of a table's column of positions.
};

/// A spreadsheet's blank row still has its delimiters, and Markdown's fences count as comments.
inline bool is_blank(const Line& row) { return !row.is_cut && has_only(row.text, ",;\" \t\f\v"); }
inline bool is_comment(const Line& row) {
  return trim(row.text, "\" \t\f\v").starts_with('#') || row.text.starts_with("```");
}
inline bool is_content(const Line& row) { return !is_blank(row) && !is_comment(row); }

inline std::string_view without_comment(std::string_view text) {
  return text.substr(0, std::min(text.find(" #"), text.find("\t#")));
}

/// What the readers of all formats work on: the lines that are still to read, the notation, and the
/// records that have been made. InputError is thrown where no later line could be trusted.
struct Source {
  static constexpr std::size_t kMaxRecordBytes = 65536;

  /// It takes a first line `# game SPEC [zero-based]`.
  Source(const std::string& path, const NotationChoice& chosen, const std::atomic<bool>* interrupt);

  /// A line that has not been taken. Null past the end, or if a pipe is silent for `wait` ms.
  const Line* peek(std::size_t ahead = 0, int wait = LineReader::kForever);
  Line take();  ///< Requires: `peek` has given it.

  /// Takes blank rows and comments, but for those that the reader wants, and peeks at the next.
  const Line* skip_to_content(const std::function<bool(const Line&)>& is_wanted = nullptr);

  /// The file is taken for this game, unless another has been named or it is too late.
  void imply_game(const Rules& rules);
  void imply_game_of(std::string_view position);  ///< In lower case.

  /// Adds a record, which `read` fills in. If that throws InputError, the record has the error.
  void add(const Line& line, const std::function<void(PositionRecord&)>& read,
           int most = kMaxRecordBytes);
  [[noreturn]] void fail(const Line& line, std::string_view cause) const;

  NotationChoice choice;  ///< With the game, once that has been named or implied.
  const bool is_openspiel = choice.format == InputFormat::openspiel;
  const bool counts_blank_lines = is_openspiel || choice.format == InputFormat::fhourstones;
  Notation notation{choice.rules.value_or(Rules::tictactoe()), choice.zero_based || is_openspiel,
                    choice.to_move_if_even};
  bool is_settled = false;       ///< The notation has been given out.
  bool comment_names_o = false;  ///< One that was taken since the last record.
  LineReader reader;
  std::exception_ptr failure;  ///< The reader's. The lines before it are still answered.
  std::deque<Line> lines;
  std::deque<PositionRecord> records;
};

}  // namespace inarow
