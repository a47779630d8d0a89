#include "verify/prover/witness_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "verify/checker/pairing.hpp"

namespace inarow {
namespace {

using proof::Cells;

/// The empty cells of each line that the opponent of `blocker` can still make.
std::vector<Cells> live_lines(const proof::Rules& rules, const proof::Board& board, char blocker) {
  std::vector<Cells> live;
  for (const proof::Line& line : rules.lines()) {
    if (std::ranges::any_of(line.cells, [&](int cell) { return board[cell] == blocker; }) ||
        line.is_flanked_by(proof::opponent_of(blocker), board)) {
      continue;
    }
    std::ranges::copy_if(line.cells, std::back_inserter(live.emplace_back()),
                         [&](int cell) { return board[cell] == '.'; });
  }
  return live;
}

/// Backtracking: the line with the fewest pairs left gets each of them in turn.
class PairFinder {
 public:
  PairFinder(const proof::Rules& rules, const proof::Board& board, char player)
      : rules_(rules),
        board_(board),
        lines_(live_lines(rules, board, player)),
        partner_(rules.size(), -1) {}

  bool covers_all() {
    std::optional<proof::Pairs> fewest;
    for (const Cells& line : lines_) {
      if (is_covered(line)) continue;
      proof::Pairs choices = free_pairs(line);
      if (choices.empty()) return false;
      if (!fewest || choices.size() < fewest->size()) fewest = std::move(choices);
    }
    if (!fewest) return true;
    for (const auto& [one, other] : *fewest) {
      if (--steps_left_ < 0) break;
      partner_[one] = other;
      partner_[other] = one;
      if (covers_all()) return true;
      partner_[one] = partner_[other] = -1;
    }
    return false;
  }

  std::string words() const {
    std::string text = "pairing";
    for (int cell = 0; cell < rules_.size(); ++cell) {
      if (partner_[cell] > cell) text += fmt::format(" {}:{}", cell, partner_[cell]);
    }
    return text;
  }

 private:
  bool is_covered(const Cells& line) const {
    return std::any_of(line.begin(), line.end(), [&](int cell) {
      return std::find(line.begin(), line.end(), partner_[cell]) != line.end();
    });
  }

  proof::Pairs free_pairs(const Cells& line) const {
    proof::Pairs pairs;
    for (const int one : line) {
      for (const int other : line) {
        if (one >= other || partner_[one] >= 0 || partner_[other] >= 0) continue;
        if (rules_.under(one) == other ||
            (rules_.is_playable(board_, one) && rules_.is_playable(board_, other))) {
          pairs.emplace_back(one, other);
        }
      }
    }
    return pairs;
  }

  const proof::Rules& rules_;
  const proof::Board& board_;
  std::vector<Cells> lines_;
  Cells partner_;
  int steps_left_ = 64;
};

/// Every second empty cell from the top, and in the column of `lever`, the others.
Cells claims(const proof::Rules& rules, const proof::Board& board, std::optional<int> lever) {
  const int width = rules.game().width;
  const int layer = width * rules.game().height;
  Cells claimed;
  for (int cell = 0; cell < rules.size(); ++cell) {
    if (board[cell] != '.' || rules.is_supported(board, cell)) continue;
    const bool is_flipped =
        lever && *lever % width == cell % width && *lever / layer == cell / layer;
    if (cell % layer / width % 2 == (is_flipped ? 1 : 0)) claimed.push_back(cell);
  }
  return claimed;
}

/// The player's threats that are an odd number of cells from the top, and not yet playable.
Cells levers(const proof::Rules& rules, const proof::Board& board, char player) {
  Cells found;
  for (const proof::Line& each : rules.lines()) {
    const Cells& line = each.cells;
    const auto is_missing = [&](int cell) { return board[cell] != player; };
    const auto gap = std::find_if(line.begin(), line.end(), is_missing);
    if (board[*gap] != '.' || std::any_of(gap + 1, line.end(), is_missing)) continue;
    const int from_top = *gap / rules.game().width % rules.game().height;
    if (from_top % 2 == 1 && !rules.is_supported(board, *gap)) found.push_back(*gap);
  }
  return found;
}

std::optional<std::string> find_follow_up(const proof::Rules& rules, proof::Goal goal,
                                          const proof::Board& board) {
  const auto plan_with = [&](std::optional<int> lever) -> std::optional<std::string> {
    const Cells claimed = claims(rules, board, lever);
    if (proof::flaw_in_follow_up(rules, goal, board, claimed)) return std::nullopt;
    return fmt::format("follow-up{}{}", claimed.empty() ? "" : " ", fmt::join(claimed, " "));
  };
  // With an odd number of empty cells, one column must end at a threat to even the spare cells.
  if (std::count(board.begin(), board.end(), '.') % 2 == 0) return plan_with(std::nullopt);
  for (const int lever : levers(rules, board, goal.player)) {
    if (auto plan = plan_with(lever)) return plan;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_witness(const proof::Rules& rules, proof::Goal goal,
                                        const proof::Board& board) {
  if (rules.game().misere) return std::nullopt;
  if (rules.game().gravity) {
    if (auto plan = find_follow_up(rules, goal, board)) return plan;
  }
  if (goal.must_win) return std::nullopt;
  PairFinder pairing(rules, board, goal.player);
  return pairing.covers_all() ? std::optional(pairing.words()) : std::nullopt;
}

}  // namespace inarow
