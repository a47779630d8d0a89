#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/games/placement/defence_step.hpp"
#include "core/games/placement/line_analysis.hpp"

namespace inarow {

/// Looks for disjoint pairs of cells such that every line of the attacker's holds one. The defender
/// then answers in the same pair, and no line is ever made. Under `exact` live lines can only
/// become fewer, so this and the other rules that only block hold there too.
///
/// Overlapping lines can share a pair, so they are put in *runs* that each need two of the cells
/// common to their lines. Handing those out is a bipartite matching. Where it fails, one of the
/// runs that compete is split in two, which needs two more cells but may reach ones that are free.
///
///   . . . . . . .     three lines of five
///   . . a a . . .     one pair serves them all
///   a a . . b b .     or two pairs, mostly from the quiet ends
template <BitWord Word>
class PairingSearch {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as runs are added
 public:
  /// `spare` cells are used first. They should be those that the attacker least wants.
  PairingSearch(const LiveLines<Word>& lines, Word empty, Word spare)
      : lines_(lines), free_(empty), spare_(spare), most_runs_(count(empty) / 2) {}

  /// It may miss a pairing, but what it adds to `pairs` is one.
  bool find(Pairs<Word>& pairs) {
    int size = 0;
    int first = 0;
    Word common = 0;
    for (int line = 0; line < lines_.size() && size <= most_runs_; ++line) {
      const bool is_new = has_at_most(common & lines_[line], 1);
      size += is_new ? 1 : 0;
      first = is_new ? line : first;
      common = lines_[line] & (common | all_if<Word>(is_new));
      runs_[size - 1] = {common, 0, first, line + 1};
    }
    if ((size_ = size) > most_runs_) return false;
    for (int index = 0; index < size_; ++index) {
      if (!serve(index)) return false;
    }
    for (int index = 0; index < size_; ++index) pairs.add(runs_[index].held);
    return true;
  }

  /// Each of these cells is left out by some pairing: it is free, or its run can take in its place
  /// another that is left out. Requires: a pairing was found.
  Word avoidable() const {
    Word cells = free_;
    for (Word before = 0; cells != before;) {
      before = cells;
      for (int index = 0; index < size_; ++index)
        cells |= runs_[index].held & all_if<Word>((runs_[index].common & cells) != 0);
    }
    return cells;
  }

  /// The same, spelt out.
  PairedReply as_reply_on(int reply) const {
    PairedReply paired{reply, {}};
    Word cells = free_;
    const auto add = [&](const Run& run) -> std::vector<int>& {
      return paired.groups.emplace_back(
          std::vector{first_index(run.held), first_index(without_first(run.held))});
    };
    for (Word before = 0; std::exchange(before, cells) != cells;) {
      for (const Run& run : std::span(runs_).first(size_)) {
        if ((run.held & cells) != 0 || (run.common & cells) == 0) continue;
        add(run).push_back(first_index(run.common & cells));
        cells |= run.held;
      }
    }
    for (const Run& run : std::span(runs_).first(size_)) {
      if ((run.held & cells) == 0) add(run);
    }
    return paired;
  }

 private:
  using Runs = std::conditional_t<sizeof(Word) <= 16, std::uint64_t,
                                  std::conditional_t<sizeof(Word) <= 32, Uint128, Uint256>>;

  struct Run {
    Word common;
    Word held;
    int first;
    int last;  // one past its lines
  };

  bool serve(int index) {
    while (without_first(runs_[index].held) == 0) {
      contested_ = 0;
      rivals_ = 0;
      if (give_a_cell(index)) continue;
      const int split = split_a_rival();
      if (split < 0 || (split != index && !serve(split))) return false;
    }
    return true;
  }

  /// An augmenting path: takes a free cell, or one whose holder can get another.
  bool give_a_cell(int index) {
    Run& run = runs_[index];
    if (const Word open = run.common & free_; open != 0) {
      const Word cell = first_of((open & spare_) != 0 ? open & spare_ : open);
      free_ ^= cell;
      hand_over(cell, index);
      return true;
    }
    rivals_ |= bit<Runs>(index);
    Word wanted = run.common & ~run.held & ~contested_;
    contested_ |= run.common;
    for (; wanted != 0; wanted = without_first(wanted)) {
      const int holder = holders_[first_index(wanted)];
      if (has_cell(rivals_, holder) || !give_a_cell(holder)) continue;
      runs_[holder].held ^= first_of(wanted);
      hand_over(first_of(wanted), index);
      return true;
    }
    return false;
  }

  void hand_over(Word cell, int index) {
    runs_[index].held |= cell;
    holders_[first_index(cell)] = static_cast<std::uint8_t>(index);
  }

  Word common_to(int first, int last) const {
    Word common = lines_[first];
    while (++first < last) common &= lines_[first];
    return common;
  }

  /// Returns the run that was split, or -1. Its halves must reach three cells that are not
  /// contested, or the rivals would gain nothing.
  int split_a_rival() {
    if (size_ == most_runs_) return -1;
    int best = -1;
    int best_cut = 0;
    int best_gain = 0;
    for (Runs rest = rivals_; rest != 0; rest = without_first(rest)) {
      const Run& run = runs_[first_index(rest)];
      for (int cut = run.first + 1; cut < run.last; ++cut) {
        const Word left = common_to(run.first, cut);
        const Word right = common_to(cut, run.last);
        const auto reached = [&](Word cells) {
          return std::min(2, count(left & cells)) + std::min(2, count(right & cells));
        };
        const int gain = 4 * reached(~contested_) + 3 * reached(free_);
        if (reached(~contested_) < 3 || gain <= best_gain) continue;
        best = first_index(rest);
        best_cut = cut;
        best_gain = gain;
      }
    }
    if (best < 0) return -1;
    Run& run = runs_[best];
    free_ |= run.held;
    runs_[size_++] = {common_to(best_cut, run.last), 0, best_cut, run.last};
    run = {common_to(run.first, best_cut), 0, run.first, best_cut};
    return best;
  }

  const LiveLines<Word>& lines_;
  Word free_;
  Word spare_;
  int most_runs_;
  int size_ = 0;
  Word contested_ = 0;  // the cells that a failed path looked at
  Runs rivals_ = 0;     // and the runs
  std::array<Run, LineMap<Word>::kCells / 2 + 1> runs_;
  std::array<std::uint8_t, LineMap<Word>::kCells> holders_;
};

struct Pairing : PruningRule {
  static constexpr const char* kName = "pairing";

  static std::optional<bool> settle(const auto& analysis, auto& node, const auto&... /*forcing*/) {
    const auto empty = analysis.attack.empty();
    if (PairingSearch(analysis.attacking, empty, empty & ~node.moves).find(node.pairs))
      return false;
    return std::nullopt;
  }
};

/// Meets many moves with one reply. If the lines that the reply leaves have a pairing without some
/// cell, then an attacker's stone there changes nothing: it is in no pair, and each line that it is
/// on still holds one. The moves that no reply meets are left to the search.
struct ReplyPairing : PruningRule {
  static constexpr const char* kName = "reply_pairing";

  template <BitWord Word>
  static std::optional<bool> settle(const LineAnalysis<Word>& analysis, auto& node,
                                    const auto&... /*forcing*/) {
    constexpr int kMostMisses = 2;
    Word replies = node.moves;
    for (int misses = 0; misses < kMostMisses && replies != 0;) {
      const Word reply = best_of(analysis, replies);
      replies ^= reply;
      LiveLines<Word> lines;
      lines.follow(analysis.attacking, reply, 0);
      PairingSearch<Word> search(lines, analysis.attack.empty() ^ reply, 0);
      Pairs<Word> pairs;
      const Word met = search.find(pairs) ? search.avoidable() & node.moves : 0;
      misses += met == 0 ? 1 : 0;
      if (met != 0 && node.replies != nullptr) {
        // A line of a proof has room for only a few.
        if (std::ssize(*node.replies) * count(analysis.attack.empty()) > 300) break;
        node.replies->push_back(search.as_reply_on(first_index(reply)));
      }
      if (node.keep_only(node.moves ^ met)) return false;
    }
    return std::nullopt;
  }

 private:
  template <BitWord Word>
  static Word best_of(const LineAnalysis<Word>& analysis, Word replies) {
    constexpr int kCells = LineMap<Word>::kCells;
    std::uint32_t best = 0;
    for_each_cell(replies, [&](int cell) {
      const std::uint32_t worth = analysis.attacking_potential(bit<Word>(cell)) +
                                  256 * analysis.attacking_lines(bit<Word>(cell));
      best = std::max(best, worth * kCells + cell);
    });
    return bit<Word>(static_cast<int>(best % kCells));
  }
};

}  // namespace inarow
