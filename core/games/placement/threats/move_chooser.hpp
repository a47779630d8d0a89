#pragma once

#include <vector>

#include "core/games/placement/threats/quiet_move_game.hpp"

namespace inarow {

/// Chooses a move where nothing is proved. The network names a few for attack and for defence.
/// After each, both sides' wins are searched for, and the best is the one that leaves the
/// opponent's dearest to prove and the mover's cheapest. Each round has fewer moves, and more nodes
/// for each.
template <BitWord Word, class Stats>
class MoveChooser {
  using Game = QuietMoveGame<Word, Stats>;
  using Record = typename Game::Table::Record;

 public:
  /// Requires: no move wins at once.
  MoveChooser(const ThreatRules<Word>& rules, TableOfAttacks<Word>& table, Stats& stats,
              const Board& board)
      : game_(rules, table, stats),
        search_(game_, table, stats),
        stats_(stats),
        attack_(AttackPosition<Word>::of(board, {1})),
        defence_(AttackPosition<Word>::of(board, {0})) {}

  /// The choice so far. Nothing before the first, or if every move was seen to lose at a glance.
  std::optional<Move> best() const { return best_; }
  bool is_win() const { return is_win_; }

  /// Returns if it has found a win, or has no choice left. Otherwise only the job stops it.
  void run() {
    list_candidates();
    std::size_t wanted = kFirstCandidates;
    for (std::uint64_t nodes = kFirstNodes; candidates_.size() > 1 && nodes < kMostNodes;
         nodes *= 2) {
      std::size_t weighed = 0;
      while (weighed < std::min(wanted, candidates_.size()) && candidates_.size() > 1) {
        if (weigh(candidates_[weighed], nodes)) {
          ++weighed;
        } else {
          candidates_.erase(candidates_.begin() + weighed);
        }
        if (is_win_) return;
        best_ = Move{candidates_.front().cell};
      }
      std::stable_sort(candidates_.begin(), candidates_.begin() + weighed,
                       [](const Candidate& a, const Candidate& b) { return a.worth > b.worth; });
      best_ = Move{candidates_.front().cell};
      wanted = std::max(kLastCandidates, wanted * 2 / 3);
    }
  }

 private:
  static constexpr std::size_t kFirstCandidates = 12;
  static constexpr std::size_t kLastCandidates = 3;
  static constexpr std::uint64_t kFirstNodes = 512;
  static constexpr std::uint64_t kMostNodes = std::uint64_t{1}
                                              << 40;  // reached only if all is settled

  struct Candidate {
    int cell;
    int place;  // in the network's order
    std::optional<Record> attack{};
    std::optional<Record> defence{};
    int worth = 0;
  };

  std::vector<int> ranked_moves(const AttackPosition<Word>& attack) const {
    typename Game::Node node;
    typename Game::History history;
    if (game_.open({attack}, nullptr, node, history)) return {};
    return {node.cells.begin(), node.cells.begin() + node.size};
  }

  /// The defences are all the moves that are not known to lose, so an attack must be one too.
  void list_candidates() {
    const std::vector<int> defences = ranked_moves(defence_);
    std::vector<int> attacks = ranked_moves(attack_);
    std::erase_if(attacks, [&](int cell) { return std::ranges::count(defences, cell) == 0; });
    Word listed = 0;
    for (int place = 0; place < std::ssize(defences); ++place) {
      for (const int cell :
           {place < std::ssize(attacks) ? attacks[place] : defences[place], defences[place]}) {
        if (!has_cell(listed, cell)) candidates_.push_back({cell, place});
        listed |= bit<Word>(cell);
      }
    }
    if (!candidates_.empty()) best_ = Move{candidates_.front().cell};
  }

  /// False if the move is proved to lose.
  bool weigh(Candidate& candidate, std::uint64_t nodes) {
    const Word move = bit<Word>(candidate.cell);
    const std::uint32_t safety = cost_of_win(defence_.after(move), candidate.defence, nodes);
    if (safety == 0) return false;
    const std::uint32_t distance = cost_of_win(attack_.after(move), candidate.attack, nodes);
    if (distance == 0) {
      best_ = Move{candidate.cell};
      is_win_ = true;
    }
    candidate.worth = log_of(safety) - log_of(distance + 1) - log_of(candidate.place + 1);
    return true;
  }

  /// The attacker's proof number, after about so many more nodes.
  std::uint32_t cost_of_win(const AttackPosition<Word>& attack, std::optional<Record>& last,
                            std::uint64_t nodes) {
    constexpr std::uint32_t kInfinite = ProofNumbers::kInfinite;
    const auto cost = [&]() -> std::uint32_t {
      return !last ? 1 : attack.attacker_moves ? last->numbers.proof : last->numbers.disproof;
    };
    const auto go_on = [&] {
      const std::uint32_t more = last ? std::min(kInfinite, cost() + cost() / 4 + 1) : 1;
      last = search_.search_until(
          {attack},
          attack.attacker_moves ? ProofNumbers{more, kInfinite} : ProofNumbers{kInfinite, more},
          last);
    };
    if (!last) go_on();
    stats_.try_within(nodes, [&] {
      while (!last->numbers.is_settled()) go_on();
      return true;
    });
    stats_.job().check_time();
    return cost();
  }

  Game game_;
  ProofNumberSearch<Game, Stats> search_;
  Stats& stats_;
  AttackPosition<Word> attack_;
  AttackPosition<Word> defence_;
  std::vector<Candidate> candidates_;
  std::optional<Move> best_;
  bool is_win_ = false;
};

}  // namespace inarow
