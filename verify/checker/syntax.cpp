#include "syntax.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "errors.hpp"

namespace proof {
namespace {

constexpr int kMaxWidth = 26;
constexpr std::size_t kMaxNumber = std::numeric_limits<int>::max();

int number_in(std::string_view word, int least, std::size_t most) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  require(error == std::errc() && end == word.data() + word.size() && !word.starts_with('-'),
          "a number is expected");
  if (number < least || std::cmp_greater(number, most))
    throw Flaw("a number is out of range: " + std::to_string(number));
  return number;
}

bool has(std::string_view word, char sign) { return word.find(sign) != word.npos; }

/// What is before the first such sign, and what is after it.
std::pair<std::string_view, std::string_view> halves_of(std::string_view word, char sign = ':') {
  require(has(word, sign), "two cells with a colon between them are expected");
  return {word.substr(0, word.find(sign)), word.substr(word.find(sign) + 1)};
}

Lemma::Kind kind_named(std::string_view word) {
  if (word == "answers") return Lemma::Kind::answers;
  if (word == "pairing") return Lemma::Kind::pairing;
  if (word == "follow-up") return Lemma::Kind::follow_up;
  if (word == "blocks") return Lemma::Kind::blocks;
  if (word == "defends") return Lemma::Kind::defends;
  throw Flaw("a kind of lemma is expected after the board");
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text, char gap) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(gap, at)) != text.npos;) {
    words.push_back(text.substr(at, text.find(gap, at) - at));
    at += words.back().size();
  }
  return words;
}

Game read_game(Words words, int version) {
  require(words.size() >= 5 && words[0] == "game", "`game WIDTH HEIGHT DEPTH K` is expected");
  Game game{number_in(words[1], 1, kMaxWidth), number_in(words[2], 1, kMaxCells),
            number_in(words[3], 1, kMaxCells), number_in(words[4], 1, kMaxNumber)};
  for (const std::string_view word : words.subspan(5)) {
    require(word == "gravity" || word == "misere" || word == "exact",
            "only `gravity`, `misere` and `exact` may follow K");
    (word == "gravity" ? game.gravity : word == "misere" ? game.misere : game.exact) = true;
  }
  require(!game.exact || version >= 4, "`exact` needs version 4");
  require(!game.exact || (game.is_free_placement() && game.depth == 1),
          "`exact` is for flat boards without gravity or misere");
  const int most = version < 3 || !game.is_free_placement() ? 128 : version == 3 ? 256 : kMaxCells;
  if (game.cells() > most) throw Flaw("the board has over " + std::to_string(most) + " cells");
  return game;
}

int Syntax::cell(std::string_view word) const { return number_in(word, 0, rules.size() - 1); }

Cells Syntax::cells(Words words) const {
  Cells all;
  for (const std::string_view word : words) all.push_back(cell(word));
  return all;
}

std::pair<int, int> Syntax::pair(std::string_view word) const {
  const auto [one, other] = halves_of(word);
  return {cell(one), cell(other)};
}

Board Syntax::board(std::string_view word, const char* letters) const {
  Board read(word);
  require(std::ssize(read) == rules.size() && read.find_first_not_of(letters) == read.npos,
          "a board of this game is expected");
  for (int each = 0; each < rules.size(); ++each)
    require(read[each] == '.' || rules.is_supported(read, each), "a stone floats");
  return read;
}

Claim Syntax::claim(Words words) const {
  require(words.size() == 4 && words[0] == "claim" && (words[2] == "x" || words[2] == "o") &&
              (words[3] == "win" || words[3] == "draw" || words[3] == "loss"),
          "`claim BOARD x|o win|draw|loss` is expected");
  return {rules.game(), board(words[1]), words[2].front(), std::string(words[3])};
}

Lemma Syntax::lemma(char player, Words words) const {
  const std::string_view kind = words.size() > 1 ? words[1] : "";
  const bool is_pattern = kind == "blocks" || kind == "defends";
  if (is_pattern) need_free_placement(2);
  require(kind != "defends" || !rules.game().exact, "`defends` does not hold under exact");
  Board cells = board(words[0], is_pattern ? ".xo-" : ".xo");
  Lemma read{player, kind_named(kind), std::move(cells)};
  read.takes_attacks = version >= 3 && rules.game().is_free_placement();
  for (const std::string_view word : words.subspan(2)) {
    if (read.kind == Lemma::Kind::answers) add_to_answers(read, word);
    if (read.kind == Lemma::Kind::pairing) read.pairs.push_back(pair(word));
    if (read.kind == Lemma::Kind::follow_up) read.claimed.push_back(cell(word));
    if (is_pattern) add_to_pattern(read, word);
  }
  return read;
}

Attack Syntax::attack(Words words) const {
  need_free_placement(3);
  require(words.size() > 1, "`attack CELL` is expected");
  Attack read{cell(words[1]), {}};
  for (const std::string_view word : words.subspan(2)) add_to_replies(read.replies, word);
  // All attacks are kept to the end.
  read.replies.to_any_move.shrink_to_fit();
  read.replies.listed.shrink_to_fit();
  return read;
}

void Syntax::add_to_answers(Lemma& lemma, std::string_view word) const {
  if (has(word, '@')) return add_to_replies(lemma.replies, word);
  if (!has(word, ':') && version >= 2) {
    need_free_placement(2);
    lemma.sequences.push_back(cells(words_of(word, ',')));
    return;
  }
  const auto [listed, answer] = halves_of(word);
  const int move = listed == "*" ? Lemma::kAnyOther : cell(listed);
  require(lemma.answer_to(move) == kNoCell, "a move is listed twice");
  lemma.answers.emplace_back(move, cell(answer));
}

void Syntax::add_to_pattern(Lemma& lemma, std::string_view word) const {
  if (has(word, '=')) {
    need_free_placement(3);
    const auto [answer, groups] = halves_of(word, '=');
    PairedAnswer& paired = lemma.paired_answers.emplace_back(PairedAnswer{cell(answer), {}});
    for (const std::string_view group : words_of(groups, '/')) {
      const std::size_t size = paired.groups.emplace_back(cells(words_of(group, ','))).size();
      require(size == 2 || size == 3, "a group has two cells or three");
    }
  } else if (const auto [answer, rest] = halves_of(word); has(rest, ':')) {
    const auto [pattern, symmetry] = halves_of(rest);
    lemma.plans.push_back(
        {cell(answer), number_in(pattern, 1, patterns), number_in(symmetry, 0, symmetries)});
  } else {
    lemma.pairs.push_back(pair(word));
  }
}

void Syntax::add_to_replies(Replies& replies, std::string_view word) const {
  need_free_placement(3);
  const auto attack_named = [&](std::string_view name) {
    require(name.starts_with('@'), "an attack, such as @1, is expected");
    return number_in(name.substr(1), 1, attacks);
  };
  if (!has(word, ':')) return replies.to_any_move.push_back(attack_named(word));
  const auto [move, name] = halves_of(word);
  replies.listed.emplace_back(cell(move), attack_named(name));
}

void Syntax::need_free_placement(int least_version) const {
  require(version >= least_version, least_version == 2
                                        ? "patterns and sequences need version 2"
                                        : "attacks and paired answers need version 3");
  require(rules.game().is_free_placement(),
          "patterns, sequences and attacks are not for gravity or misere");
}

}  // namespace proof
