#include "formats/input/roles.hpp"

#include <map>

#include "formats/position/side.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

struct Names {
  Role role;
  std::string_view names;
};

constexpr std::array kRoles{
    Names{Role::position, "position"},
    Names{Role::board_or_moves, "board moves sequence state history movelist movehistory"},
    Names{Role::grid, "grid squares cells boardstate"},
    Names{Role::black, "black blacks blackstones"},
    Names{Role::white, "white whites whitestones"},
    Names{Role::to_move, "tomove"},
    Names{Role::side,
          "stm toplay player turn side mark mover currentplayer nextplayer activeplayer whoseturn "
          "nextturn currentturn playertomove sidetomove xisnext"},
    Names{Role::first_player, "firstplayer startingplayer startplayer starter firstmover"},
    Names{Role::ply, "movenumber movenum moveno ply"},
    Names{Role::score, "score result"},
    Names{Role::outcome, "label class outcome value"},
    Names{Role::move_scores, "movescore movescores movevalues"},
    Names{Role::game, "game gamename variant"},
    Names{Role::width, "columns width w m cols ncols numcols ncolumns numcolumns boardwidth"},
    Names{Role::height, "rows height h nrows numrows boardheight"},
    Names{Role::depth, "layers nlayers boarddepth"},
    Names{Role::size, "size boardsize gridsize n dim dims dimension dimensions shape"},
    Names{Role::k, "inarow k winlength winlen towin connect connectn ninrow ninarow linelength"},
    Names{Role::gravity, "gravity"},
    Names{Role::misere, "misere"},
    Names{Role::exact, "exact exactfive exactlyfive"},
    Names{Role::rules, "rule rules ruleset mode gametype gamemode settings"},
    Names{Role::players, "players nplayers numplayers playercount"},
    Names{Role::base, "zerobased zeroindexed indexbase"},
    Names{Role::export_version, "exportversion"},
};

bool tells_of_the_game(Role role) { return role > Role::game && role <= Role::base; }

bool has_any_part(std::string_view name, std::string_view parts) {
  return std::ranges::any_of(split(parts),
                             [&](std::string_view part) { return contains(name, part); });
}

}  // namespace

Role role_by_name(std::string_view name) {
  static const std::map<std::string_view, Role, std::less<>> by_name = [] {
    std::map<std::string_view, Role, std::less<>> all;
    for (const auto& [role, names] : kRoles) {
      for (const std::string_view each : split(names)) all[each] = role;
    }
    return all;
  }();
  const std::size_t point = name.rfind('.');
  const auto found = by_name.find(letters_and_digits(name.substr(point + 1)));
  if (found == by_name.end()) return Role::none;
  return point == name.npos || tells_of_the_game(found->second) ? found->second : Role::none;
}

bool may_name_a_side(std::string_view name, std::string_view value) {
  const std::string key = letters_and_digits(name);
  if (has_any_part(key, "win won result label class outcome")) return false;
  if (value == "o" || (has_any_of(value, " :_=") && !side_in_words(value).empty())) return true;
  const bool is_of_a_side =
      key == "p" || has_any_part(key,
                                 "player turn side tomove moveby color colour next who first start "
                                 "agent current active piece symbol ismax isx iso");
  if (!is_of_a_side) return false;
  if (!is_whole_number(value))
    return side_of(value) || is_among(value, {"true", "false"}) || value.starts_with("player");
  // Many a number is about a player or a turn, and is no side.
  const bool is_a_count = has_any_part(key, "move num count turns index score time id") &&
                          !has_any_part(key, "tomove moveby playerid side");
  return is_among(value, {"0", "1", "2", "-1"}) && !is_a_count;
}

bool may_hold_bits(std::string_view name) {
  return has_any_part(name, "mask bit") && !has_any_part(name, "action legal");
}

}  // namespace inarow
