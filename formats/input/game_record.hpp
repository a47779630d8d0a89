#pragma once

#include "formats/input/format.hpp"

// What the records of Gomoku's programs have in common. What reads them throws InputError.
namespace inarow {

struct GameRecord {
  Rules rules;
  std::string moves{};  ///< Their cells' names.
  /// Why the record may be of other rules than these, if it may. The user must then name the game.
  std::string_view doubt{};
  /// Whether it says that only exactly five win, or that more do too. If not, the user may.
  std::optional<bool> is_exact{};

  /// From the top left, and from 0.
  void add_move(int x, int y, std::string_view written);
};

/// For a format whose records give their board's size. `is_named` says whether the user has named
/// the game.
void read_game(const GameRecord& game, bool is_named, Source& source, PositionRecord& record);

/// For one whose records do not. Throws InputError unless the user has named a game that it can be.
void need_named_game(Source& source, std::string_view format);

/// The whole numbers of a line such as `8,7,150`. Nothing if it has anything else.
std::optional<std::vector<int>> integers_in(std::string_view line);

}  // namespace inarow
