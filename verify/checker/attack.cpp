// Why zones are sound. `play` keeps this promise: if it gives zones for an attack on a board, then
// the attack wins there with any extra stones S of the opponent's that the zones allow. By
// induction on the attack's number, since an attack names only earlier ones:
//
// 1. S makes no threat. A line of the opponent's that lacks 2 cells or fewer is all in the inner
//    zone, one that lacks 3 in the middle, and one that lacks 4 in the outer. So a line that S
//    touches lacks 3 and gets at most 1, or 4 and at most 2, or more and at most 3: it still
//    lacks at least 2.
// 2. S takes no cell that is used: the attack's own and the player's threats are in the inner zone.
// 3. A move that is tried is met by an earlier attack, whose zones are added to these. They allow
//    S, so that attack wins with S as well.
// 4. A move that is not tried either leaves one of the player's threats open, or lies outside the
//    inner zone of an earlier attack that wins after a pass. There it is one more extra stone. That
//    attack's zones are added one step further in, so they allow S and the move together.
// 5. No move of the opponent's makes a line: it has no threat when it is to move, or the attack
//    would fail, and by 1 S gives it none. No move fills the board, since the cell that meets it is
//    still empty.
//
// Under `exact` S may also lie on flanks. That can only kill lines of the opponent's own.

#include "attack.hpp"

namespace proof {

void Zones::reserve(const CellSet& cells) { add({cells, cells, cells}); }

void Zones::add(const Zones& other) {
  inner |= other.inner;
  middle |= other.middle;
  outer |= other.outer;
}

// The set then has none in the old middle, at most one in the old outer, and at most two in all.
Zones Zones::with_one_stone_spent() const { return {middle, outer, ~CellSet()}; }

Replay::Replay(const Rules& rules, const Attacks& attacks, char player, Board board, Work& work)
    : rules_(rules),
      attacks_(attacks),
      work_(work),
      player_(player),
      board_(std::move(board)),
      opponent_(with_lines({}, rules.lines())),
      threats_(rules.threats_of(board_, player)) {}

std::optional<Zones> Replay::zones_of(int attack) {
  return play(attack, opponent_, threats_.any());
}

CellSet Replay::unmet(const Replies& replies, CellSet moves) {
  Zones unused;
  moves &= moves_to_try(replies, threats_, opponent_, unused);
  for (int move = 0; move < rules_.size(); ++move) {
    if (moves[move] && (board_[move] != '.' || meet(replies, move, opponent_))) moves.reset(move);
  }
  return moves;
}

/// More than any line has, if the side can no longer make it.
int Replay::cells_lacking(const Line& line, char side) const {
  int lacking = 0;
  for (const int cell : line.cells)
    lacking += board_[cell] == side ? 0 : board_[cell] == '.' ? 1 : kMaxCells;
  return lacking < kMaxCells && line.is_flanked_by(side, board_) ? kMaxCells : lacking;
}

/// Step 1 of the argument.
Replay::OpponentLines Replay::with_lines(OpponentLines opponent,
                                         const std::vector<Line>& lines) const {
  work_.spend(lines.size() * rules_.game().k);
  for (const Line& line : lines) {
    const int lacking = cells_lacking(line, opponent_of(player_));
    if (lacking > 4) continue;
    for (const int cell : line.cells) {
      if (board_[cell] != '.') continue;
      if (lacking == 1) opponent.threats.set(cell);
      if (lacking <= 2) opponent.zones.inner.set(cell);
      if (lacking <= 3) opponent.zones.middle.set(cell);
      opponent.zones.outer.set(cell);
    }
  }
  return opponent;
}

/// Requires: the player's stone is on the cell.
Replay::MoveEffect Replay::effect_of(int cell) const {
  const std::vector<Line>& lines = rules_.lines_through(cell);
  work_.spend(lines.size() * rules_.game().k);
  MoveEffect effect;
  for (const Line& line : lines) {
    const int lacking = cells_lacking(line, player_);
    if (lacking == 0) effect.makes_line = true;
    if (lacking != 1) continue;
    for (const int each : line.cells) {
      if (board_[each] == '.') effect.threats.set(each);
    }
  }
  return effect;
}

/// Only the board that was given can have standing threats. Later, one has been blocked or has won.
std::optional<Zones> Replay::play(int attack, OpponentLines opponent, bool had_threats) {
  const auto& [cell, replies] = attacks_[attack - 1];
  work_.spend(rules_.size());
  if (board_[cell] != '.') return std::nullopt;
  board_[cell] = player_;
  opponent.threats.reset(cell);
  Zones zones = opponent.zones;
  zones.reserve(only(cell));  // Step 2.
  const MoveEffect effect = effect_of(cell);
  // Under `exact` the stone may have killed a threat that the player had.
  if (had_threats) work_.spend(rules_.lines().size());
  const CellSet threats = had_threats ? rules_.threats_of(board_, player_) : effect.threats;
  const bool wins = effect.makes_line || meets_every_move(replies, threats, opponent, zones);
  board_[cell] = '.';
  return wins ? std::optional(zones) : std::nullopt;
}

bool Replay::meets_every_move(const Replies& replies, const CellSet& threats,
                              const OpponentLines& opponent, Zones& zones) {
  const bool has_a_move = board_.find('.') != Board::npos;
  if (!has_a_move || opponent.threats.any()) return false;
  const CellSet moves = moves_to_try(replies, threats, opponent, zones);
  for (int move = 0; move < rules_.size(); ++move) {
    if (!moves[move] || board_[move] != '.') continue;
    const std::optional<Zones> of_reply = meet(replies, move, opponent);
    if (!of_reply) return false;
    zones.add(*of_reply);  // Step 3.
  }
  return true;
}

/// All other moves are met, by step 4.
CellSet Replay::moves_to_try(const Replies& replies, const CellSet& threats,
                             const OpponentLines& opponent, Zones& zones) {
  zones.reserve(threats);  // Step 2.
  if (threats.count() == 1) return threats;
  if (threats.count() > 1) return {};
  CellSet moves = ~CellSet();
  for (const int attack : replies.to_any_move) {
    const std::optional<Zones> after_pass = play(attack, opponent);
    if (!after_pass) continue;
    moves &= after_pass->inner;
    zones.add(after_pass->with_one_stone_spent());
  }
  return moves;
}

/// The zones of the first reply that wins after the move. Requires: its cell is empty.
std::optional<Zones> Replay::meet(const Replies& replies, int move, const OpponentLines& opponent) {
  work_.spend(replies.to_any_move.size() + replies.listed.size());
  board_[move] = opponent_of(player_);
  const OpponentLines after = with_lines(opponent, rules_.lines_through(move));
  std::optional<Zones> zones;
  for (const int attack : replies.to(move)) {
    zones = play(attack, after);
    if (zones) break;
  }
  board_[move] = '.';
  return zones;
}

}  // namespace proof
