#pragma once

// The words of a proof. Everything here throws Flaw for a word that is malformed, out of range, or
// not allowed in this version or game. It decides nothing about what is true.

#include <span>
#include <string_view>

#include "claim.hpp"
#include "lemma.hpp"

namespace proof {

using Words = std::span<const std::string_view>;

std::vector<std::string_view> words_of(std::string_view text, char gap = ' ');

/// `game W H D K [gravity] [misere] [exact]`
Game read_game(Words words, int version);

/// What has come before a line, which is all that it may name. So there can be no cycle.
struct Syntax {
  const Rules& rules;
  int version;
  std::size_t symmetries = 0;
  std::size_t patterns = 0;
  std::size_t attacks = 0;

  int cell(std::string_view word) const;
  Cells cells(Words words) const;
  Board board(std::string_view word, const char* letters = ".xo") const;

  // Each of these takes a whole line.
  Claim claim(Words words) const;
  Lemma lemma(char player, Words words) const;
  Attack attack(Words words) const;

 private:
  std::pair<int, int> pair(std::string_view word) const;
  void add_to_answers(Lemma& lemma, std::string_view word) const;
  void add_to_pattern(Lemma& lemma, std::string_view word) const;
  void add_to_replies(Replies& replies, std::string_view word) const;
  void need_free_placement(int least_version) const;
};

}  // namespace proof
