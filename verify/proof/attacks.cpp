#include "verify/proof/attacks.hpp"

namespace proof {

std::vector<int> Replies::to(int move) const {
  std::vector<int> attacks;
  for (const auto& [against, attack] : listed) {
    if (against == move) attacks.push_back(attack);
  }
  attacks.insert(attacks.end(), usual.begin(), usual.end());
  return attacks;
}

Replay::Replay(const Rules& rules, const Attacks& attacks, char player, Board board, Work& work)
    : rules_(rules),
      attacks_(attacks),
      work_(work),
      player_(player),
      board_(std::move(board)),
      danger_(with_lines({}, opponent_of(player), rules.lines())),
      threats_(with_lines({}, player, rules.lines()).threats) {}

std::optional<CellSet> Replay::zone_of(int attack) {
  const auto zones = play(attack, danger_, threats_);
  return zones ? std::optional(zones->front()) : std::nullopt;
}

CellSet Replay::unmet(const Replies& replies, CellSet moves) {
  Zones unused;
  moves &= moves_that_matter(replies, threats_, danger_, unused);
  for (int move = 0; move < rules_.size(); ++move) {
    if (moves[move] && meet(replies, move, danger_, unused)) moves.reset(move);
  }
  return moves;
}

Replay::Lacks Replay::with_lines(Lacks lacks, char side, const std::vector<Cells>& lines) const {
  work_.spend(lines.size() * rules_.game().k);
  for (const Cells& line : lines) {
    std::size_t lacking = 0;
    for (const int cell : line)
      lacking += board_[cell] == side ? 0 : board_[cell] == '.' ? 1 : kMaxCells;
    lacks.has_line = lacks.has_line || lacking == 0;
    if (lacking > lacks.zones.size() + 1) continue;
    for (const int cell : line) {
      if (board_[cell] != '.') continue;
      if (lacking == 1) lacks.threats.set(cell);
      for (std::size_t order = 0; order < lacks.zones.size(); ++order) {
        if (lacking <= order + 2) lacks.zones[order].set(cell);
      }
    }
  }
  return lacks;
}

// The zones hold every cell that the player uses, and enough of the opponent's lines that the extra
// stones leave each at least two cells short wherever it was before.
std::optional<Replay::Zones> Replay::play(int attack, Lacks danger,
                                          const CellSet& standing_threats) {
  const auto& [cell, replies] = attacks_[attack - 1];
  work_.spend(rules_.size());
  if (board_[cell] != '.') return std::nullopt;
  board_[cell] = player_;
  Zones zones = danger.zones;
  for (CellSet& zone : zones) zone.set(cell);
  const Lacks own = with_lines({}, player_, rules_.lines_through(cell));
  bool wins = own.has_line;
  if (!wins && danger.threats.reset(cell).none() && board_.find('.') != Board::npos) {
    const CellSet moves = moves_that_matter(replies, own.threats | standing_threats, danger, zones);
    wins = true;
    for (int move = 0; move < rules_.size() && wins; ++move)
      wins = !moves[move] || meet(replies, move, danger, zones);
  }
  board_[cell] = '.';
  return wins ? std::optional(zones) : std::nullopt;
}

bool Replay::meet(const Replies& replies, int move, const Lacks& danger, Zones& zones) {
  if (board_[move] != '.') return true;
  board_[move] = opponent_of(player_);
  const Lacks after = with_lines(danger, opponent_of(player_), rules_.lines_through(move));
  work_.spend(replies.usual.size() + replies.listed.size());
  std::optional<Zones> found;
  for (const int attack : replies.to(move)) {
    if ((found = play(attack, after))) break;
  }
  board_[move] = '.';
  for (std::size_t order = 0; found && order < zones.size(); ++order)
    zones[order] |= (*found)[order];
  return found.has_value();
}

// A move that is met by a zone is itself an extra stone, so each zone here takes in the next of the
// attack's.
CellSet Replay::moves_that_matter(const Replies& replies, const CellSet& threats,
                                  const Lacks& danger, Zones& zones) {
  for (CellSet& zone : zones) zone |= threats;
  if (threats.any()) return threats.count() == 1 ? threats : CellSet();
  CellSet moves = ~CellSet();
  for (const int attack : replies.usual) {
    const auto passed = play(attack, danger);
    if (!passed) continue;
    moves &= passed->front();
    zones = {zones[0] | (*passed)[1], zones[1] | (*passed)[2], ~CellSet()};
  }
  return moves;
}

}  // namespace proof
