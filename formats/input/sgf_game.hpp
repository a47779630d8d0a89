#pragma once

#include "formats/input/game_record.hpp"

namespace inarow {

/// The main line of one game tree. Throws InputError. Requires: `looks_like_sgf`.
GameRecord parse_sgf(std::string_view text);

/// In Shift-JIS, GBK and Big5, the second byte of a character may be `\` or `]`. This takes the
/// lines of one game in turn, and once CA has named such a set, puts `?` for each such character.
class SgfCharset {
 public:
  std::string masked(std::string_view line);

 private:
  enum class Kind { single_bytes, shift_jis, double_bytes };

  void read_name(std::string_view line);
  bool begins_pair(std::string_view text) const;

  Kind kind_ = Kind::single_bytes;
};

}  // namespace inarow
