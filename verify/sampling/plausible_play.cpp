#include "verify/sampling/plausible_play.hpp"

#include <algorithm>

#include "core/geometry.hpp"
#include "core/packed_board.hpp"

namespace inarow {
namespace {

/// The standard's distributions differ between libraries; its engines do not.
Move take_one(std::vector<Move>& moves, const std::vector<std::uint64_t>& weights,
              std::mt19937_64& random) {
  std::uint64_t total = 0;
  for (const Move move : moves) total += weights[move.cell];
  auto chosen = moves.begin();
  for (std::uint64_t lot = random() % total; lot >= weights[chosen->cell]; ++chosen)
    lot -= weights[chosen->cell];
  const Move move = *chosen;
  moves.erase(chosen);
  return move;
}

}  // namespace

PlausiblePlay::PlausiblePlay(const Rules& rules) : rules_(rules) {
  for (const Cells& cells : lines_of(rules)) {
    Line line;
    for (const int cell : cells) line.cells |= bit<Uint512>(cell);
    for (const int cell : flanks_of(rules, cells)) line.flanks |= bit<Uint512>(cell);
    lines_.push_back(line);
  }
}

std::vector<Move> PlausiblePlay::sensible_moves(const Board& board) const {
  const auto [mover, waiter] = PackedBoard::of(board);
  const auto threats_of = [this](Uint512 own, Uint512 other) {
    Uint512 threats = 0;
    for (const auto& [line, flanks] : lines_) {
      if (count(line & ~own) == 1 && (flanks & own) == 0) threats |= line & ~own & ~other;
    }
    return threats;
  };
  std::vector<Move> moves = board.moves();
  Uint512 playable = 0;
  for (const Move move : moves) playable |= bit<Uint512>(move.cell);
  const Uint512 own_threats = threats_of(mover, waiter) & playable;
  const Uint512 threats = threats_of(waiter, mover);

  std::erase_if(moves, [&](Move move) {
    const auto cell = bit<Uint512>(move.cell);
    if (rules_.misere) return (cell & own_threats) != 0;
    if (own_threats != 0) return (cell & own_threats) == 0;
    const bool has_above = rules_.gravity && rules_.point_of(move.cell).row + 1 < rules_.height;
    return (threats & ((playable & ~cell) | (has_above ? cell >> rules_.width : 0))) != 0;
  });
  return moves;
}

/// A line that a side can still make counts three times more for each of its stones.
std::vector<std::uint64_t> PlausiblePlay::weights(const Board& board, int focus) const {
  const auto [mover, waiter] = PackedBoard::of(board);
  std::vector<std::uint64_t> busy(rules_.cells(), 1);
  for (const auto& [line, flanks] : lines_) {
    if (rules_.misere || ((line & mover) != 0 && (line & waiter) != 0)) continue;
    std::uint64_t worth = 1;
    for (int stones = std::min(count(line & (mover | waiter)), 5); stones > 0; --stones) worth *= 3;
    for_each_cell(line, [&](int cell) { busy[cell] += worth; });
  }
  std::vector<std::uint64_t> powers(busy.size(), 1);
  for (int power = 0; power < focus; ++power)
    std::transform(powers.begin(), powers.end(), busy.begin(), powers.begin(), std::multiplies());
  return powers;
}

std::vector<Move> PlausiblePlay::shuffled_moves(const Board& board, int focus,
                                                std::mt19937_64& random) const {
  const auto chances = weights(board, focus);
  std::vector<Move> sensible = sensible_moves(board);
  std::vector<Move> others = board.moves();
  for (const Move move : sensible) std::erase(others, move);
  std::vector<Move> order;
  for (std::vector<Move>* const moves : {&sensible, &others}) {
    while (!moves->empty()) order.push_back(take_one(*moves, chances, random));
  }
  return order;
}

std::vector<Move> PlausiblePlay::game(std::mt19937_64& random) const {
  const int focus = 1 + static_cast<int>(random() % 4);
  std::vector<Move> played;
  for (Board board(rules_); !board.is_finished(); board.play(played.back())) {
    std::vector<Move> moves = sensible_moves(board);
    if (moves.empty()) moves = board.moves();
    played.push_back(take_one(moves, weights(board, focus), random));
  }
  return played;
}

}  // namespace inarow
