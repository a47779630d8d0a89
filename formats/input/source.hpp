#pragma once

#include <deque>
#include <functional>

#include "formats/input/content.hpp"
#include "formats/input/record.hpp"

namespace inarow {

/// What the user has said about a file. The file may say the rest.
struct NotationChoice {
  std::optional<Rules> rules;
  bool zero_based = false;
  Stone to_move_if_even = Stone::x;
  std::string_view format{};  ///< Its name. Empty if it is to be recognised.
  std::string column{};       ///< The name of a table's column of positions.
};

/// Where lines come from.
struct LineSupply {
  std::string name;
  /// Waits for the next, however long that takes. Throws InputError.
  std::function<std::optional<Line>()> next;
  /// False for a pipe, whose writer may be waiting for an answer before it writes more.
  bool is_all_there;
};

/// What the readers of all formats work on: the lines that are still to read, the notation, and the
/// records that have been made. InputError is thrown where no later line could be trusted.
class Source {
 public:
  static constexpr int kMaxLineBytes = 4096;
  static constexpr int kMaxRecordBytes = 65536;

  Source(LineSupply supply, const NotationChoice& chosen);

  /// Takes a first line `# game SPEC [zero-based]`.
  void read_game_comment();

  /// A line that has not been taken. Null past the end.
  const SourceLine* peek(std::size_t ahead = 0);
  /// The same for a line after a whole position. A pipe is never waited for there, and gives null.
  const SourceLine* peek_past_position(std::size_t ahead = 0);
  bool is_all_there() const { return supply_.is_all_there; }

  /// Whether there is such a line, and it is neither blank nor a comment.
  bool is_content(std::size_t ahead);
  /// The first such line from here on, among the first lines of those that are left.
  std::optional<std::size_t> content_from(std::size_t ahead);

  SourceLine take();                                    ///< Requires: `peek` has given it.
  void put_back(std::string text, std::size_t number);  ///< The rest of a line.

  /// Takes blank lines and comments, but for those that the reader wants, and peeks at the next.
  const SourceLine* skip_to_content(
      const std::function<bool(const SourceLine&)>& is_wanted = nullptr);

  const Rules& rules() const { return notation.rules; }
  bool has_game() const { return choice.rules.has_value(); }  ///< Named or implied.
  bool may_imply_game() const { return !has_game() && !is_settled; }

  /// The file is taken for this game, unless another has been named or it is too late.
  void imply_game(const Rules& game);
  void imply_game_of(std::string_view position);  ///< In lower case.

  /// Adds a record, which `read` fills in. If that throws InputError, the record has the error.
  void add(const Line& line, const std::function<void(PositionRecord&)>& read,
           int most_bytes = kMaxRecordBytes);
  [[noreturn]] void fail(const Line& line, std::string_view cause) const;
  const std::string& name() const { return supply_.name; }

  NotationChoice choice;
  Notation notation;
  bool is_settled = false;  ///< The notation has been given out.
  std::deque<PositionRecord> records;

 private:
  bool is_empty_row(std::size_t ahead);
  bool has_o_in_comment_below();

  LineSupply supply_;
  std::deque<SourceLine> lines_;
  std::exception_ptr failure_;    // the supply's; the lines before it are still answered
  bool comment_names_o_ = false;  // one that was taken since the last record
};

}  // namespace inarow
