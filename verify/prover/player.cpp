#include "verify/prover/player.hpp"

#include <algorithm>
#include <numeric>

#include "verify/checker/attack.hpp"

namespace proof {
namespace {

/// The symmetry that takes a board to its key.
const Cells& symmetry_to_key(const Board& board, const std::vector<Cells>& symmetries) {
  return *std::ranges::min_element(symmetries, {}, [&](const Cells& image) {
    Board moved = board;
    for (std::size_t cell = 0; cell < board.size(); ++cell) moved[image[cell]] = board[cell];
    return moved;
  });
}

int index_in(const Cells& cells, int cell) {
  return static_cast<int>(std::ranges::find(cells, cell) - cells.begin());
}

}  // namespace

Pairs pairs_without(const PairedAnswer& paired, int move) {
  Pairs pairs;
  for (std::size_t left = paired.groups.size(); left > 0; --left) {
    const auto& group = paired.groups[left - 1];
    auto& [one, other] = pairs.emplace_back(group.at(0), group.at(1));
    if (one == move || other == move) move = (one == move ? one : other) = group.at(2);
  }
  return pairs;
}

Strategies::Strategies(Checker& checker, std::deque<Lemma> lemmas)
    : claim_(*checker.claim()),
      rules_(claim_.game),
      symmetries_(checker.symmetries()),
      keys_(symmetries_),
      first_move_(checker.first_move()),
      attacks_(checker.take_attacks()),
      lemmas_(std::move(lemmas)) {
  Cells& identity = *symmetries_.emplace(symmetries_.begin(), rules_.size());
  std::iota(identity.begin(), identity.end(), 0);
  for (const Goal goal : goals_of(claim_)) by_side_[goal.player] = {};
  for (const Lemma& lemma : lemmas_) {
    Index& index = by_side_[lemma.player];
    if (lemma.is_pattern()) index.patterns.push_back(&lemma);
    if (lemma.board.find('-') == Board::npos)
      index.by_key.emplace(keys_.key_of(lemma.board), &lemma);
  }
}

Player::Player(const Strategies& strategies, char side)
    : strategies_(strategies),
      rules_(strategies.rules_),
      index_(strategies.by_side_.at(side)),
      side_(side),
      board_(strategies.claim_.board),
      partner_(rules_.size(), -1) {
  if (board_.find('.') == Board::npos || rules_.has_line(board_, 'x') ||
      rules_.has_line(board_, 'o'))
    return;
  if (strategies.claim_.to_move == side) {
    move_ = strategies.first_move_;
  } else {
    look_up();
  }
}

Grounds Player::grounds() const {
  Grounds grounds{kind_, {}, cells_};
  std::erase_if(grounds.cells, [&](int cell) { return board_[cell] != '.'; });
  for (int cell = 0; cell < rules_.size(); ++cell) {
    const int other = partner_[cell];
    if (other > cell && board_[cell] == '.' && board_[other] == '.')
      grounds.pairs.emplace_back(cell, other);
  }
  return grounds;
}

void Player::play(int cell) {
  const bool is_own = move_.has_value();
  board_[cell] = is_own ? side_ : opponent_of(side_);
  move_.reset();
  if (rules_.end_after(board_, cell) != End::none) return;
  if (!is_own) {
    move_ = reply_to(cell);
  } else if (kind_ == Kind::answers) {
    look_up();
  }
}

/// The board and its lemma's have the same key, so the way from one to the other leads through it.
void Player::look_up() {
  const Lemma& lemma = *index_.by_key.at(strategies_.keys_.key_of(board_));
  image_ = symmetry_to_key(board_, strategies_.symmetries_);
  const Cells& lemma_to_key = symmetry_to_key(lemma.board, strategies_.symmetries_);
  for (int& cell : image_) cell = index_in(lemma_to_key, cell);
  enter(lemma);
}

void Player::enter(const Lemma& lemma) {
  lemma_ = &lemma;
  if (lemma.kind == Lemma::Kind::answers) return;
  pair_up(lemma.pairs);
  cells_ = on_board(lemma.claimed);
  kind_ = lemma.kind == Lemma::Kind::follow_up ? Kind::follow_up : Kind::pairing;
  if (!lemma.is_pattern()) return;
  needs_ = Needs::of(rules_, side_, Pattern::of(lemma));
  needs_.apply(lemma.pairs);
  if (!needs_.opponent.empty())
    kind_ = needs_.has_safe_potential(rules_.size()) ? Kind::potential : Kind::pattern;
}

void Player::pair_up(const Pairs& pairs) {
  for (const auto& [one, other] : pairs) {
    partner_[on_board(one)] = on_board(other);
    partner_[on_board(other)] = on_board(one);
  }
}

int Player::first_playable(const auto& is_wanted) const {
  for (int cell = 0; cell < rules_.size(); ++cell) {
    if (rules_.is_playable(board_, cell) && is_wanted(cell)) return cell;
  }
  return -1;
}

int Player::win_at_once() const {
  Board after = board_;
  return first_playable([&](int cell) {
    after[cell] = side_;
    const bool wins = Goal{side_, true}.is_met_by(rules_.end_after(after, cell));
    after[cell] = '.';
    return wins;
  });
}

int Player::reply_to(int cell) {
  const bool is_new = kind_ == Kind::answers;
  if (is_new) {
    if (const int answer = listed_answer(cell); answer >= 0) return answer;
  }
  // Only listed answers are for misère, so here a line is a win.
  if (const int win = win_at_once(); win >= 0) return win;
  if (kind_ == Kind::threats) {
    if (!is_new && attack_ != nullptr) attack_by(attack_->replies, image_[cell]);
    return grounds().cells.front();
  }
  if (kind_ == Kind::follow_up) return follow_up(cell);
  const int wanted = partner_[cell] >= 0        ? partner_[cell]
                     : kind_ == Kind::pattern   ? planned_answer(cell)
                     : kind_ == Kind::potential ? heaviest_block(cell)
                                                : -1;
  if (wanted >= 0 && board_[wanted] == '.') return wanted;
  // No answer is needed, or the player has that cell already. An extra stone does no harm.
  const int unpaired = first_playable([&](int each) { return partner_[each] < 0; });
  return unpaired >= 0 ? unpaired : first_playable([](int /*each*/) { return true; });
}

/// Or -1, if threats meet the move, or a line at once.
int Player::listed_answer(int cell) {
  if (const int answer = lemma_->answer_to(image_[cell]); answer >= 0) return on_board(answer);
  if (attack_by(lemma_->replies, image_[cell]) || (!rules_.game().misere && win_at_once() >= 0))
    return -1;
  for (const Cells& sequence : lemma_->sequences) {
    if (!sequence_wins(rules_, side_, board_, on_board(sequence))) continue;
    kind_ = Kind::threats;
    cells_ = on_board(sequence);
    return -1;
  }
  return on_board(lemma_->answer_to(Lemma::kAnyOther));
}

/// Takes up the first of the replies that wins, if any does. Its grounds are its move, and the
/// threat that this makes.
bool Player::attack_by(const Replies& replies, int cell_of_lemma) {
  const std::vector<int> numbers = replies.to(cell_of_lemma);
  if (numbers.empty()) return false;
  const Attacks& attacks = strategies_.attacks_;
  Board board = board_;
  for (int cell = 0; cell < rules_.size(); ++cell) board[image_[cell]] = board_[cell];
  Work work;
  Replay replay(rules_, attacks, side_, board, work);
  const auto number =
      std::ranges::find_if(numbers, [&](int each) { return replay.zones_of(each).has_value(); });
  if (number == numbers.end()) return false;
  kind_ = Kind::threats;
  const Attack* next = attack_ = &attacks[*number - 1];
  for (cells_ = {on_board(next->cell)}; !next->replies.to_any_move.empty();
       cells_.push_back(on_board(next->cell)))
    next = &attacks[next->replies.to_any_move.front() - 1];
  return true;
}

/// Or -1, if the pattern has given the cell up. A move with no plan of its own is taken for one
/// that is at least as good, and from then on the two cells stand for each other.
int Player::planned_answer(int cell) {
  if (!needs_.empty[image_[cell]]) return -1;
  const CellSet stand_ins = needs_.dominating(image_[cell]);
  for (const PairedAnswer& paired : lemma_->paired_answers) {
    const CellSet met = needs_.avoided_by(paired) & stand_ins;
    for (int move = 0; move < rules_.size(); ++move) {
      if (!met[move]) continue;
      std::swap(image_[cell], image_[on_board(move)]);
      pair_up(pairs_without(paired, move));
      kind_ = Kind::pairing;
      return on_board(paired.answer);
    }
  }
  for (const auto& [answer, number, symmetry] : lemma_->plans) {
    const Lemma& lemma = *index_.patterns[number - 1];
    const Cells& onward = strategies_.symmetries_[symmetry];
    const Needs next = Needs::of(rules_, side_, Pattern::of(lemma), &onward);
    for (int move = 0; move < rules_.size(); ++move) {
      if (!stand_ins[move] || !needs_.is_met_by_plan(move, answer, next)) continue;
      std::swap(image_[cell], image_[on_board(move)]);
      const int reply = on_board(answer);
      for (int& each : image_) each = onward[each];
      enter(lemma);
      return reply;
    }
  }
  throw std::logic_error("a checked pattern does not meet a move");
}

/// Or -1, if the pattern has given the cell up or has no need left.
int Player::heaviest_block(int cell) {
  if (!needs_.empty[image_[cell]]) return -1;
  needs_.give_to_opponent(only(image_[cell]));
  std::pair<int, int> heaviest{0, -1};
  for (int each = 0; each < rules_.size(); ++each)
    heaviest = std::max(heaviest, {needs_.weight_on(only(each)), each});
  if (heaviest.first == 0) return -1;
  needs_.give_to_player(only(heaviest.second));
  return on_board(heaviest.second);
}

/// A cell that is too late cannot be played before the player has won, so the rest are spare.
int Player::follow_up(int cell) const {
  const auto claimed_on = [&](int under) {
    return std::ranges::find(cells_, under, [&](int each) { return rules_.under(each); });
  };
  if (claimed_on(cell) != cells_.end()) return *claimed_on(cell);
  return first_playable([&](int each) { return claimed_on(each) == cells_.end(); });
}

int Player::on_board(int cell_of_lemma) const { return index_in(image_, cell_of_lemma); }

Cells Player::on_board(Cells cells_of_lemma) const {
  for (int& cell : cells_of_lemma) cell = on_board(cell);
  return cells_of_lemma;
}

}  // namespace proof
