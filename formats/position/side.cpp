#include "formats/position/side.hpp"

#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

const Words kOfTurn{"to", "turn", "next", "current", "enter", "waiting"};
const Words kOfPlayer{"player", "side"};
const Words kOfMove{"move", "moves", "moved", "first", "starts"};
const Words kFillers{"play", "s", "it", "is", "board", "your", "for"};

/// As in `Player 1 with X`, which says who has which stones, or in `X wins`.
const Words kOfOtherThings{"with", "as", "wins", "won"};

Words words_in(std::string_view line) { return split(line, " \t:=.,'!_*()/#"); }

bool take_out(Words& words, const Words& unwanted) {
  return std::erase_if(words, [&](std::string_view word) { return is_among(word, unwanted); }) > 0;
}

}  // namespace

std::string_view side_in_words(std::string_view line) {
  line = trim(line);
  if (line.starts_with("x to move:") || line.starts_with("o to move:")) return line.substr(0, 1);
  Words words = words_in(line);
  const bool has_turn = take_out(words, kOfTurn);
  const bool has_player = take_out(words, kOfPlayer);
  const bool has_move = take_out(words, kOfMove);
  take_out(words, kFillers);
  const bool is_of_other_things = take_out(words, kOfOtherThings);
  const bool is_over = contains(line, "wins") || contains(line, "won");
  // In `O is thinking`, or in another language, the one side that is named may be to move.
  const auto is_prose = [](std::string_view word) {
    return word.size() > 3 && std::ranges::all_of(word, is_letter) && !has_only(word, "xob") &&
           !is_symbol(word);
  };
  const bool names_o_alone = is_among("o", words) && !is_among("x", words) &&
                             std::ranges::any_of(words, is_prose) && words.size() < 8;
  if (is_over || !(has_turn || has_move || ((has_player || names_o_alone) && !is_of_other_things)))
    return "";

  // A number is a side only after `player`, and perhaps after `turn:`.
  const auto is_side = [&](std::string_view word) {
    if (is_digit(word[0]) && !has_player && !contains(line, "turn:")) return false;
    return side_of(word) || word == "0" || word.starts_with("nought") || word.starts_with("cross");
  };
  if (std::ranges::none_of(words, is_side)) return "";
  const bool is_plain = words.size() == 1 && (has_player || !is_digit(words[0][0]));
  return has_turn && is_plain ? words[0] : line;
}

bool gives_o_the_move(std::string_view comment) {
  const Words words = words_in(comment);
  const auto is_o = [](std::string_view word) {
    return is_among(word, {"o", "yellow", "white", "blue"});
  };
  if (words.size() < 2) return false;
  if (is_o(words[0])) return is_among(words[1], {"to", "goes", "moves", "starts", "start", "s"});
  const bool is_to_move = words[0] == "to" && words.size() > 2 && is_o(words[2]);
  return is_to_move || (is_among(words[0], {"turn", "player"}) && is_o(words[1]));
}

}  // namespace inarow
