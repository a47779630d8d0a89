#include "verify/proof/checker.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "verify/proof/witnesses.hpp"

namespace proof {
namespace {

constexpr int kMaxWidth = 26;
constexpr int kMaxNumber = std::numeric_limits<int>::max();
constexpr std::size_t kMaxSymmetries = 1024;

void require(bool holds, const char* otherwise) {
  if (!holds) throw Flaw(otherwise);
}

std::vector<std::string_view> words_of(std::string_view line, char gap = ' ') {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = line.find_first_not_of(gap, at)) != line.npos;) {
    words.push_back(line.substr(at, line.find(gap, at) - at));
    at += words.back().size();
  }
  return words;
}

int number_in(std::string_view word, int least, int most) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  require(error == std::errc() && end == word.data() + word.size(), "a number is expected");
  if (number < least || number > most)
    throw Flaw("a number is out of range: " + std::to_string(number));
  return number;
}

std::pair<std::string_view, std::string_view> halves_of(std::string_view word) {
  const std::size_t colon = word.find(':');
  require(colon != word.npos, "two cells with a colon between them are expected");
  return {word.substr(0, colon), word.substr(colon + 1)};
}

}  // namespace

std::vector<Goal> goals_of(const Claim& claim) {
  const char mover = claim.position.to_move;
  if (claim.result == "draw") return {{mover, false}, {opponent_of(mover), false}};
  return {{claim.result == "win" ? mover : opponent_of(mover), true}};
}

void Checker::read(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  if (words.empty() || words[0].front() == '#') return;
  work_.begin_line();
  switch (expected_) {
    case Part::magic:
      if (words[0] != kMagic) throw NotAProof("this is not an inarow proof");
      if (words.size() != 2 || (words[1] != "1" && words[1] != "2" && words[1] != "3")) {
        throw NotAProof("the proof's format is not version 1, 2 or 3; a newer inarow may read it");
      }
      version_ = number_in(words[1], 1, 3);
      expected_ = Part::game;
      return;
    case Part::game:
      return read_game(words);
    case Part::claim:
      return read_claim(words);
    case Part::symmetries:
      return words[0] == "symmetry" ? read_symmetry(words) : begin_strategy(words);
    case Part::strategy:
      return begin_strategy(words);
    case Part::lemmas:
      if (words[0] == "attack") return read_attack(words);
      return words[0] == "root" ? end_strategy(words) : read_lemma(words);
    case Part::end:
      require(words.size() == 1 && words[0] == "end", "`end` is expected");
      expected_ = Part::nothing;
      return;
    case Part::nothing:
      throw Flaw("there is more after the end");
  }
}

void Checker::finish() const {
  if (expected_ == Part::magic) throw NotAProof("this is empty, and not an inarow proof");
  require(expected_ == Part::nothing, "the proof is cut short");
}

void Checker::read_game(Words words) {
  require(words.size() >= 5 && words[0] == "game", "`game WIDTH HEIGHT DEPTH K` is expected");
  referee::Game game{number_in(words[1], 1, kMaxWidth), number_in(words[2], 1, kMaxCells),
                     number_in(words[3], 1, kMaxCells), number_in(words[4], 1, kMaxNumber)};
  for (const std::string_view word : words.subspan(5)) {
    require(word == "gravity" || word == "misere", "only `gravity` and `misere` may follow K");
    (word == "gravity" ? game.gravity : game.misere) = true;
  }
  const bool may_be_large = version_ >= 3 && !game.gravity && !game.misere;
  require(game.width * game.height * game.depth <= (may_be_large ? kMaxCells : 128),
          may_be_large ? "the board has over 256 cells" : "the board has over 128 cells");
  rules_.emplace(game);
  expected_ = Part::claim;
}

void Checker::read_claim(Words words) {
  require(words.size() == 4 && words[0] == "claim" && (words[2] == "x" || words[2] == "o") &&
              (words[3] == "win" || words[3] == "draw" || words[3] == "loss"),
          "`claim BOARD x|o win|draw|loss` is expected");
  const Board board = board_in(words[1]);
  const char mover = words[2].front();
  const auto lead = std::count(board.begin(), board.end(), opponent_of(mover)) -
                    std::count(board.begin(), board.end(), mover);
  require(lead == 0 || lead == 1, "the counts of stones do not fit the side to move");
  require(!rules_->has_line(board, mover), "the side to move already has a line");
  claim_ = {rules_->game(), {board, mover}, std::string(words[3])};
  goals_ = goals_of(*claim_);
  expected_ = Part::symmetries;
}

void Checker::read_symmetry(Words words) {
  Cells image;
  for (const std::string_view word : words.subspan(1)) image.push_back(cell_in(word));
  require(rules_->is_symmetry(image), "this is not a symmetry of the game");
  require(symmetries_.size() < kMaxSymmetries, "there are over 1,024 symmetries");
  symmetries_.push_back(image);
}

void Checker::begin_strategy(Words words) {
  const Goal goal = goals_.front();
  require(words.size() == 3 && words[0] == "strategy", "`strategy x|o wins|holds` is expected");
  require(words[1] == std::string(1, goal.player) && words[2] == (goal.must_win ? "wins" : "holds"),
          "this is not the strategy that the claim needs");
  proved_ = BoardSet(symmetries_);
  patterns_.clear();
  expected_ = Part::lemmas;
}

void Checker::read_lemma(Words words) {
  const std::string_view kind = words.size() > 1 ? words[1] : "";
  Lemma lemma =
      kind == "blocks" || kind == "defends" ? read_pattern(words) : read_board_lemma(kind, words);
  // Only now, so that a lemma rests on earlier ones alone and there can be no cycle.
  if (lemma.board.find('-') == Board::npos) proved_.insert(lemma.board);
  if (kept_ != nullptr) kept_->push_back(std::move(lemma));
  ++lemmas_;
}

Lemma Checker::read_board_lemma(std::string_view kind, Words words) {
  const Goal goal = goals_.front();
  Lemma lemma{goal.player, Lemma::Kind::answers, board_in(words[0])};
  const Board& board = lemma.board;
  require(board.find('.') != board.npos && !rules_->has_line(board, 'x') &&
              !rules_->has_line(board, 'o'),
          "the game is over on this board");
  std::optional<std::string_view> flaw;
  if (kind == "answers") {
    read_answers(lemma, words.subspan(2));
    check_answers(lemma);
  } else if (kind == "pairing") {
    lemma.kind = Lemma::Kind::pairing;
    for (const std::string_view word : words.subspan(2)) {
      lemma.pairs.emplace_back(cell_in(halves_of(word).first), cell_in(halves_of(word).second));
    }
    flaw = flaw_in_pairing(*rules_, goal, board, lemma.pairs);
  } else {
    require(kind == "follow-up", "a kind of lemma is expected after the board");
    lemma.kind = Lemma::Kind::follow_up;
    for (const std::string_view word : words.subspan(2)) lemma.claimed.push_back(cell_in(word));
    flaw = flaw_in_follow_up(*rules_, goal, board, lemma.claimed);
  }
  if (flaw) throw Flaw(std::string(*flaw));
  return lemma;
}

Lemma Checker::read_pattern(Words words) {
  need_free_placement(2);
  const Goal goal = goals_.front();
  require(!goal.must_win, "a pattern only holds a draw");
  const Pattern pattern{board_in(words[0], ".xo-"), words[1] == "defends"};
  Lemma lemma{goal.player, pattern.uses_own_lines ? Lemma::Kind::defends : Lemma::Kind::blocks,
              pattern.board};
  std::vector<Plan> plans;
  for (const std::string_view word : words.subspan(2)) {
    if (word.find('=') != word.npos) {
      lemma.paired_answers.push_back(paired_answer_in(word));
      continue;
    }
    const auto [cell, rest] = halves_of(word);
    if (rest.find(':') == rest.npos) {
      lemma.pairs.emplace_back(cell_in(cell), cell_in(rest));
      continue;
    }
    const auto [next, symmetry] = halves_of(rest);
    const int earlier = number_in(next, 1, std::min<std::size_t>(patterns_.size(), kMaxNumber));
    const int image = number_in(symmetry, 0, static_cast<int>(symmetries_.size()));
    lemma.links.push_back({cell_in(cell), earlier, image});
    plans.push_back(
        {cell_in(cell), &patterns_[earlier - 1], image > 0 ? &symmetries_[image - 1] : nullptr});
  }
  if (const auto flaw = flaw_in_plans(*rules_, goal.player, pattern, lemma.pairs,
                                      lemma.paired_answers, plans, work_)) {
    throw Flaw(*flaw);
  }
  patterns_.push_back(pattern);
  return lemma;
}

PairedAnswer Checker::paired_answer_in(std::string_view word) const {
  need_free_placement(3);
  PairedAnswer paired{cell_in(word.substr(0, word.find('='))), {}};
  for (const std::string_view group : words_of(word.substr(word.find('=') + 1), '/')) {
    Cells& cells = paired.groups.emplace_back();
    for (const std::string_view cell : words_of(group, ',')) cells.push_back(cell_in(cell));
    require(cells.size() == 2 || cells.size() == 3, "a group has two cells or three");
  }
  return paired;
}

void Checker::read_attack(Words words) {
  need_free_placement(3);
  require(words.size() > 1, "`attack CELL` is expected");
  Attack attack{cell_in(words[1]), {}};
  for (const std::string_view word : words.subspan(2)) read_reply(attack.replies, word);
  attack.replies.usual.shrink_to_fit();
  attack.replies.listed.shrink_to_fit();
  attacks_.push_back(std::move(attack));
  ++lemmas_;
}

/// Only earlier attacks have a number yet, so there can be no cycle.
void Checker::read_reply(Replies& replies, std::string_view word) const {
  need_free_placement(3);
  const auto attack_in = [&](std::string_view name) {
    require(name.starts_with('@'), "an attack, such as @1, is expected");
    return number_in(name.substr(1), 1, std::min<std::size_t>(attacks_.size(), kMaxNumber));
  };
  if (word.find(':') == word.npos) return replies.usual.push_back(attack_in(word));
  replies.listed.emplace_back(cell_in(halves_of(word).first), attack_in(halves_of(word).second));
}

void Checker::need_free_placement(int version) const {
  require(version_ >= version, version == 2 ? "patterns and sequences need version 2"
                                            : "attacks and paired answers need version 3");
  require(!rules_->game().gravity && !rules_->game().misere,
          "patterns, sequences and attacks are not for gravity or misere");
}

void Checker::end_strategy(Words words) {
  auto [board, mover] = claim_->position;
  const Goal goal = goals_.front();
  End end = board.find('.') == board.npos ? End::draw : End::none;
  if (rules_->has_line(board, opponent_of(mover))) {
    end = (mover == 'x') == rules_->game().misere ? End::x_wins : End::o_wins;
  }
  const bool has_move = end == End::none && mover == goal.player;
  require(words.size() == (has_move ? 2 : 1), "the root has a move if, and only if, one is due");
  if (has_move) {
    check_move(board, first_move_ = cell_in(words[1]));
  } else {
    require(end == End::none ? proved_.contains(board) : goal.is_met_by(end),
            "the goal is not proved for the claim's board");
  }
  goals_.erase(goals_.begin());
  expected_ = goals_.empty() ? Part::end : Part::strategy;
}

int Checker::cell_in(std::string_view word) const { return number_in(word, 0, rules_->size() - 1); }

Board Checker::board_in(std::string_view word, const char* letters) const {
  Board board(word);
  require(std::ssize(board) == rules_->size() && board.find_first_not_of(letters) == board.npos,
          "a board of this game is expected");
  for (int cell = 0; cell < rules_->size(); ++cell) {
    require(board[cell] == '.' || rules_->is_supported(board, cell), "a stone floats");
  }
  return board;
}

void Checker::read_answers(Lemma& lemma, Words words) const {
  for (const std::string_view word : words) {
    if (word.find('@') != word.npos) {
      read_reply(lemma.replies, word);
      continue;
    }
    if (word.find(':') == word.npos && version_ >= 2) {
      need_free_placement(2);
      lemma.sequences.emplace_back();
      for (const auto cell : words_of(word, ',')) lemma.sequences.back().push_back(cell_in(cell));
      continue;
    }
    const auto [listed, answer] = halves_of(word);
    const int move = listed == "*" ? Lemma::kAnyOther : cell_in(listed);
    require(lemma.answer_to(move) < 0, "a move is listed twice");
    lemma.pairs.emplace_back(move, cell_in(answer));
  }
}

void Checker::check_answers(const Lemma& lemma) {
  const Goal goal = goals_.front();
  Board board = lemma.board;
  CellSet unmet;  // by attacks
  for (int move = 0; move < rules_->size(); ++move) unmet[move] = lemma.answer_to(move) < 0;
  if (version_ >= 3 && !rules_->game().gravity && !rules_->game().misere)
    unmet = Replay(*rules_, attacks_, goal.player, board, work_).unmet(lemma.replies, unmet);
  const auto wins = [&](const Cells& sequence) {
    work_.spend(2 * sequence.size() * rules_->lines().size());
    return wins_by_threats(*rules_, goal.player, board, sequence);
  };
  for (int move = 0; move < rules_->size(); ++move) {
    if (!rules_->is_playable(board, move)) continue;
    board[move] = opponent_of(goal.player);
    try {
      if (const End end = rules_->end_after(board, move); end != End::none) {
        require(goal.is_met_by(end), "it ends the game short of the goal");
      } else if (const int own = lemma.answer_to(move);
                 own >= 0 || (unmet[move] && std::ranges::none_of(lemma.sequences, wins))) {
        const int answer = own >= 0 ? own : lemma.answer_to(Lemma::kAnyOther);
        require(answer >= 0, "it has no answer");
        check_move(board, answer);
      }
    } catch (const Flaw& flaw) {
      throw Flaw("after the opponent's move " + std::to_string(move) + ", " + flaw.what());
    }
    board[move] = '.';
  }
}

/// The player's move must meet the goal, or lead to an earlier lemma. It is then taken back.
void Checker::check_move(Board& board, int cell) const {
  const Goal goal = goals_.front();
  require(rules_->is_playable(board, cell), "the player's move is illegal");
  board[cell] = goal.player;
  const End end = rules_->end_after(board, cell);
  require(end == End::none ? proved_.contains(board) : goal.is_met_by(end),
          "the player's move leads neither to the goal nor to an earlier lemma");
  board[cell] = '.';
}

}  // namespace proof
