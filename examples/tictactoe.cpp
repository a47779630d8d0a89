// Tic-tac-toe as two 9-bit boards, solved five ways. It needs only oneTBB:
//
//   g++ -std=c++20 -O2 tictactoe.cpp -ltbb && ./a.out

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <cstdio>
#include <set>
#include <vector>

// Bit n is cell n, so one octal digit is one row:   0 1 2
// the top row is 0007, and the left column 0111.    3 4 5
//                                                   6 7 8
struct Position {
  unsigned mover = 0;   // the stones of the side to move
  unsigned waiter = 0;  // and of the side that has just moved

  unsigned empty() const { return 0777 & ~(mover | waiter); }
  unsigned key() const { return mover << 9 | waiter; }

  // The sides change places, so one function serves both players (negamax).
  Position after(unsigned cell) const { return {waiter, mover | cell}; }

  bool is_lost() const {
    constexpr std::array kLines{0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U};
    return std::any_of(kLines.begin(), kLines.end(),
                       [&](unsigned line) { return (waiter & line) == line; });
  }
  bool is_over() const { return is_lost() || empty() == 0; }

  // For the side to move. The sooner a game is won, the more it is worth.
  int final_score() const { return is_lost() ? -(1 + std::popcount(empty()) / 2) : 0; }
};

constexpr int kInfinity = 9;

unsigned lowest(unsigned cells) { return cells & -cells; }

// The whole tree.
int minimax(Position position, long& nodes) {
  ++nodes;
  if (position.is_over()) return position.final_score();
  int best = -kInfinity;
  for (unsigned moves = position.empty(); moves != 0; moves &= moves - 1) {
    best = std::max(best, -minimax(position.after(lowest(moves)), nodes));
  }
  return best;
}

// The transposition table: bounds on the score of each position that has been searched, since many
// orders of moves lead to the same one. With keys of 18 bits it needs no hashing.
struct Bounds {
  signed char lower = -kInfinity;
  signed char upper = kInfinity;
};
using Table = std::vector<Bounds>;

// The side to move is already sure of alpha elsewhere, and the opponent can hold it to beta. A
// result between the two is the score, and any other is only a bound on it.
int alphabeta(Position position, int alpha, int beta, long& nodes, Table* table = nullptr) {
  ++nodes;
  if (position.is_over()) return position.final_score();
  Bounds unstored;
  Bounds& known = table != nullptr ? (*table)[position.key()] : unstored;
  if (known.lower >= beta || known.lower == known.upper) return known.lower;
  if (known.upper <= alpha) return known.upper;

  int best = -kInfinity;
  // From beta on, the opponent will not come here, so the other moves are cut off.
  for (unsigned moves = position.empty(); moves != 0 && best < beta; moves &= moves - 1) {
    const Position child = position.after(lowest(moves));
    best = std::max(best, -alphabeta(child, -beta, -std::max(alpha, best), nodes, table));
  }
  if (best > alpha) known.lower = static_cast<signed char>(best);
  if (best < beta) known.upper = static_cast<signed char>(best);
  return best;
}

// Searches these moves side by side, and gives the best score.
int best_in_parallel(Position position, unsigned moves, long& nodes, const auto& search) {
  std::array<int, 9> scores;
  scores.fill(-kInfinity);
  std::atomic<long> total = 0;
  tbb::parallel_for(0, 9, [&](int cell) {
    long own = 0;  // A shared counter at every node would cost more than the threads gain.
    if ((moves >> cell & 1) != 0) scores[cell] = -search(position.after(1U << cell), own);
    total += own;
  });
  nodes += total;
  return *std::max_element(scores.begin(), scores.end());
}

// Every move is needed whatever the others find, so threads add no work.
int parallel_minimax(Position position, long& nodes) {
  if (position.is_over() || std::popcount(position.empty()) < 8) return minimax(position, nodes);
  return best_in_parallel(position, position.empty(), ++nodes, parallel_minimax);
}

// Young Brothers Wait: the first move alone, for a bound, and then the others side by side. They
// cannot use each other's bounds, so threads search nodes that one would have pruned.
int parallel_alphabeta(Position position, int alpha, int beta, long& nodes) {
  if (position.is_over() || std::popcount(position.empty()) < 8)
    return alphabeta(position, alpha, beta, nodes);
  const unsigned first = lowest(position.empty());
  const int eldest = -parallel_alphabeta(position.after(first), -beta, -alpha, ++nodes);
  if (eldest >= beta) return eldest;
  const auto search = [&](Position child, long& own) {
    return parallel_alphabeta(child, -beta, -std::max(alpha, eldest), own);
  };
  return std::max(eldest, best_in_parallel(position, position.empty() ^ first, nodes, search));
}

Table table(1 << 18);

struct Rung {
  const char* name;
  int (*search)(Position, long&);
};

constexpr std::array<Rung, 5> kRungs{{
    {"minimax", minimax},
    {"parallel minimax", parallel_minimax},
    {"alpha-beta", [](Position p, long& n) { return alphabeta(p, -kInfinity, kInfinity, n); }},
    {"parallel alpha-beta",
     [](Position p, long& n) { return parallel_alphabeta(p, -kInfinity, kInfinity, n); }},
    // The solver's `table` rung adds symmetry and move ordering, and so needs fewer nodes still.
    {"with a table",
     [](Position p, long& n) { return alphabeta(p, -kInfinity, kInfinity, n, &table); }},
}};

// Whether all rungs give the same score here, and in every position that can follow.
bool agree_from(Position position, std::set<unsigned>& seen) {
  if (!seen.insert(position.key()).second) return true;
  long nodes = 0;
  const int score = minimax(position, nodes);
  bool agree = true;
  for (const Rung& rung : kRungs) agree &= rung.search(position, nodes) == score;
  for (unsigned moves = position.empty(); moves != 0 && !position.is_over(); moves &= moves - 1) {
    agree &= agree_from(position.after(lowest(moves)), seen);
  }
  return agree;
}

int main() {
  std::printf("%-20s %5s %8s %10s\n", "", "score", "nodes", "time");
  for (const Rung& rung : kRungs) {
    int score = 0;
    long nodes = 0;
    std::chrono::duration<double, std::micro> quickest = std::chrono::hours(1);
    for (int run = 0; run < 20; ++run) {
      std::fill(table.begin(), table.end(), Bounds());
      const auto start = std::chrono::steady_clock::now();
      score = rung.search({}, nodes = 0);
      quickest = std::min<decltype(quickest)>(quickest, std::chrono::steady_clock::now() - start);
    }
    std::printf("%-20s %5d %8ld %7.0f us\n", rung.name, score, nodes, quickest.count());
  }
  std::set<unsigned> seen;
  const bool agree = agree_from({}, seen);
  if (agree) std::printf("They agree on all %zu positions.\n", seen.size());
  return agree ? 0 : 1;
}
