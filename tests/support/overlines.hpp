#pragma once

#include <algorithm>
#include <random>

#include "formats/refusal.hpp"
#include "tests/support/printing.hpp"

namespace inarow::test {

/// An unfinished board whose few empty cells lie in runs that are one or two longer than K. Random
/// play seldom gives such runs, and under `exact` they are what matters.
inline Board board_with_overlines(const Rules& rules, int empty_cells, std::mt19937_64& random) {
  const auto runs_of = [&](int length) {
    return referee::lines_of({.width = rules.width, .height = rules.height, .k = length});
  };
  const std::array runs{runs_of(rules.k + 1), runs_of(rules.k + 2)};
  while (true) {
    std::string cells(rules.cells(), '?');
    const auto have = [&](char letter) { return std::ranges::count(cells, letter); };
    for (int tries = 0; tries < 40 && have('.') < empty_cells; ++tries) {
      const auto& choices = runs.at(random() % 2);
      const char side = "xo"[random() % 2];
      for (const int cell : choices[random() % choices.size()]) {
        const bool is_gap = have('.') < empty_cells && random() % (rules.k + 1) < 2;
        if (cells[cell] == '?') cells[cell] = is_gap ? '.' : side;
      }
    }
    const auto xs = (rules.cells() - have('.') + 1) / 2 - have('x');
    if (xs < 0 || xs > have('?')) continue;
    std::string rest = std::string(xs, 'x') + std::string(have('?') - xs, 'o');
    std::ranges::shuffle(rest, random);
    for (const char stone : rest) cells[cells.find('?')] = stone;
    const char to_move = have('x') > have('o') ? 'o' : 'x';
    const auto board = unless_refused([&] { return board_of(rules, {cells, to_move}); });
    if (board && !board->is_finished()) return *board;
  }
}

/// Such boards, with the referee's scores.
inline std::vector<Case> cases_with_overlines(const Rules& rules, int count, int empty_cells) {
  std::mt19937_64 random(1);
  std::vector<Case> cases;
  while (std::ssize(cases) < count) {
    referee::Referee judge(referee_game(rules));
    const Board root = board_with_overlines(rules, empty_cells, random);
    for (const auto& position : judge.all_positions(referee_position(root))) {
      // The referee has scored the children too, so they cost nothing more.
      if (std::ranges::count(position.cells, '.') < root.empty_cells() - 1) break;
      if (!judge.is_finished(position)) cases.push_back(refereed(rules, judge, position));
    }
  }
  return cases;
}

}  // namespace inarow::test
