#pragma once

#include <unordered_map>

#include "core/games/placement/threats/quiet_move_game.hpp"
#include "inarow/solution.hpp"

namespace inarow {

/// Follows a win against every defence that can matter, to learn how long it takes. It asks the
/// search only for the attacker's moves, and makes its zones as the search does.
template <BitWord Word, class Stats>
class WinWalk {
  using Position = OpenPosition<Word>;
  using Table = TableOfAttacks<Word>;
  using By = ForcedWin::By;

 public:
  WinWalk(const ThreatRules<Word>& rules, Table& table, Stats& stats)
      : map_(rules.map),
        table_(table),
        stats_(stats),
        threats_(rules),
        quiet_moves_(rules, table, stats) {}

  /// Nothing if no win is found.
  std::optional<ForcedWin> win_from(const AttackPosition<Word>& attack) {
    // A win by threats is the kind that players ask about, so the root gets a long look for one.
    constexpr std::uint64_t kNodesAtTheRoot = 1 << 15;
    const Position root{attack};
    const bool is_by_threats = wins_by_threats(root, kNodesAtTheRoot);
    const auto win = walk(root, is_by_threats ? Level::threats : Level::quiet_moves);
    return win ? std::optional(win->forced) : std::nullopt;
  }

 private:
  static constexpr std::size_t kMostKept = 1 << 16;
  static constexpr std::uint64_t kNodesForAMove = 1 << 8;
  static constexpr std::uint64_t kNodesForAPass = 1 << 12;

  struct Win {
    ForcedWin forced;
    Word zone = 0;

    /// Takes in the win that follows a move. Its game is kept if it is the longest so far.
    void add(int move, const Win& next) {
      forced.by = std::max(forced.by, next.forced.by);
      allow_for(next.forced.plies);
      zone |= next.zone | bit<Word>(move);
      if (next.forced.line.size() < forced.line.size()) return;
      forced.line = next.forced.line;
      forced.line.insert(forced.line.begin(), Move{move});
    }

    void allow_for(int plies_after_a_move) {
      forced.plies = std::max(forced.plies, 1 + plies_after_a_move);
    }
  };

  bool wins_by_threats(const Position& position, std::uint64_t nodes) {
    ProofNumberSearch search(threats_, table_, stats_);
    return stats_.try_within(nodes, [&] { return search.solve(position).succeeds; }) ==
           position.attack.attacker_moves;
  }

  /// `level` is one at which the position is known to be won.
  std::optional<Win> walk(const Position& position, Level level) {
    const auto key = position.attack.key();
    if (const auto found = wins_.find(key); found != wins_.end()) return found->second;
    stats_.visit(position);
    stats_.job().check_time();
    CountedAttack<Word> counted;
    position.count_into(map_, counted);
    auto win = position.attack.attacker_moves ? attack(counted, level) : defend(counted, level);
    if (wins_.size() == kMostKept) wins_.clear();
    if (win) wins_.emplace(key, *win);
    return win;
  }

  std::optional<Win> attack(const CountedAttack<Word>& counted, Level level) {
    Win win;
    if (const Word wins = counted.attackers_threats(map_).cells; wins != 0) {
      win.add(first_index(wins), Win());
      return win;
    }
    if (auto by_fours = shortest_by_fours(counted)) return by_fours;

    const Position position{counted.attack};
    if (level == Level::quiet_moves && wins_by_threats(position, kNodesForAMove))
      level = Level::threats;
    const auto move = level == Level::threats ? winning_move(threats_, position)
                                              : winning_move(quiet_moves_, position);
    const auto next = move ? walk(Position::after(counted, *move), level) : std::nullopt;
    if (!next) return std::nullopt;
    win.add(*move, *next);
    return win;
  }

  std::optional<int> winning_move(const auto& game, const Position& position) {
    const bool succeeds = ProofNumberSearch(game, table_, stats_).solve(position).succeeds;
    return succeeds ? std::optional(game.winning_move()) : std::nullopt;
  }

  static int plies_of(const ForcingSearch<Word>& forcing) { return 2 * forcing.length() + 1; }

  std::optional<Win> shortest_by_fours(const CountedAttack<Word>& counted) const {
    ForcingSearch<Word> forcing(map_);
    std::optional<Win> win;
    for (auto view = counted.view(); forcing.wins(view, forcing.kPatientSteps);
         view.attack.moves_left = forcing.length()) {
      win.emplace().zone = forcing.zone(view);
      win->forced.plies = plies_of(forcing);
      win->forced.line = forcing.line();
    }
    return win;
  }

  std::optional<Win> defend(const CountedAttack<Word>& counted, Level level) {
    const Word empty = counted.attack.empty();
    const Word fours = counted.attackers_threats(map_).cells;
    const auto [own_fours, on_flanks] = counted.defenders_threats(map_);
    if (own_fours != 0 || empty == 0) return std::nullopt;
    Win win;
    win.zone = fours | on_flanks |
               (counted.defending.template cells<1, 2>(map_, map_.every_line()) & empty);
    Word moves = first_of(fours);
    if (fours == 0) moves = moves_that_can_matter(counted, win);
    while (moves != 0) {
      const int move = first_index(moves);
      const auto next = walk(Position::after(counted, move), level);
      if (!next) return std::nullopt;
      // Where no zone is given, a win may serve in place of the move as well.
      if (win.zone == ~Word{0} && !has_cell(next->zone, move)) moves &= next->zone;
      win.add(move, *next);
      moves &= ~bit<Word>(move);
    }
    return win;
  }

  /// Adds to `win` what meets all other moves. There is always one, for the line to go on with.
  Word moves_that_can_matter(const CountedAttack<Word>& counted, Win& win) {
    const auto view = counted.view();
    ForcingSearch<Word> forcing(map_);
    Word block = 0;
    const auto found = [&] {
      if (block == 0) block = bit<Word>(forcing.move(0));
      win.allow_for(plies_of(forcing));
      win.zone |= forcing.template zone<2>(view);
    };
    win.forced.by = By::threes_and_fours;
    const Word empty = counted.attack.empty();
    if (const auto moves =
            forcing.defences(view, empty, forcing.kPatientSteps, forcing.kPatientSteps, found))
      return *moves != 0 ? *moves : block;

    win.forced.by = By::quiet_moves;
    win.zone = ~Word{0};
    const Position passed = Position::after(counted, LineMap<Word>::kNoCell);
    const auto after_pass =
        wins_by_threats(passed, kNodesForAPass) ? walk(passed, Level::threats) : std::nullopt;
    if (!after_pass) return empty;
    win.allow_for(after_pass->forced.plies);
    return empty & after_pass->zone;
  }

  const LineMap<Word>& map_;
  Table& table_;
  Stats& stats_;
  ThreatGame<Word> threats_;
  QuietMoveGame<Word, Stats> quiet_moves_;
  std::unordered_map<typename Table::Key, Win, typename Table::Hash> wins_;
};

}  // namespace inarow
