#pragma once

#include <string>
#include <string_view>

#include "inarow/rules.hpp"

// Records of games of Gomoku. What reads them throws InputError.
namespace inarow {

struct GameRecord {
  Rules rules;
  std::string moves{};  ///< Their cells' names.
  /// Why the record may be of other rules than these, if it may. The user must then name the game.
  std::string_view doubt{};
};

/// Whether a text begins as a game of SGF or of Piskvork's `.psq` does.
bool is_game_record(std::string_view text);

/// Of SGF, the main line. Requires: `is_game_record`.
GameRecord parse_game_record(std::string_view text);

/// The same, for a game that the user has named.
std::string moves_in_record(std::string_view text, const Rules& rules);

GameRecord parse_sgf(std::string_view text);
GameRecord parse_psq(std::string_view text);

/// In Shift-JIS, GBK and Big5, the second byte of a character may be `\` or `]`. This takes the
/// lines of one game in turn, and once CA has named such a set, puts `?` for each such character.
class SgfCharset {
 public:
  std::string masked(std::string_view line);

 private:
  enum class Kind { single_bytes, shift_jis, double_bytes };
  Kind kind_ = Kind::single_bytes;
};

}  // namespace inarow
