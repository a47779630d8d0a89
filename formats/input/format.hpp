#pragma once

#include <span>

#include "formats/input/source.hpp"

namespace inarow {

/// Takes some lines of its source, and adds their records, if any. False at the end. The first
/// lines may imply the game.
using Reader = std::function<bool()>;

enum class Fit {
  no,
  perhaps,  ///< The lines fit, but could mean something else. Only the user can choose it.
  yes,
};

struct Format {
  std::string_view name;
  /// Whether its first record begins at this line of content. Null if it is never recognised. It
  /// must not wait for a line after a whole position of another format's.
  Fit (*begins_at)(Source& source, std::size_t line);
  Reader (*open)(Source& source);
  std::string_view doubt{};  ///< Why it may fit only perhaps.
  bool counts_blank_lines = false;
};

/// Those that need no library. Of two that fit, the earlier is meant.
std::span<const Format> text_formats();

/// The format that the user has named, or else the one that fits the source's beginning. Throws
/// InputError if none does, or if it is in doubt.
const Format& choose_format(Source& source, std::span<const Format> formats);

// Each pair is in the file of its name.
Fit sgf_begins_at(Source& source, std::size_t line);
Reader open_sgf(Source& source);
Fit psq_begins_at(Source& source, std::size_t line);
Reader open_psq(Source& source);
Fit rec_begins_at(Source& source, std::size_t line);
Reader open_rec(Source& source);
Fit offsets_begin_at(Source& source, std::size_t line);
Reader open_offsets(Source& source);
Fit protocol_begins_at(Source& source, std::size_t line);
Reader open_protocol(Source& source);
Fit stones_begin_at(Source& source, std::size_t line);
Reader open_stones(Source& source);
Fit numbered_begins_at(Source& source, std::size_t line);
Reader open_numbered(Source& source);
Fit json_begins_at(Source& source, std::size_t line);
Reader open_json(Source& source);
Reader open_openspiel(Source& source);

// These are in lines.cpp.
Fit drawings_begin_at(Source& source, std::size_t line);
Reader open_drawings(Source& source);
Fit lines_begin_at(Source& source, std::size_t line);
Reader open_lines(Source& source);
Reader open_pons(Source& source);
Reader open_fhourstones(Source& source);

/// Whether a file of this game could be in one of Gomoku's formats.
inline bool may_be_gomoku(const Rules& rules) {
  return !rules.gravity && rules.depth == 1 && rules.cells() > Rules::tictactoe().cells();
}

// Whether a text begins as the format does, for one that can have a whole record on one line.
bool looks_like_sgf(std::string_view text);
bool looks_like_json(std::string_view text);
bool looks_like_offsets(std::string_view text, const Rules& rules);

}  // namespace inarow
