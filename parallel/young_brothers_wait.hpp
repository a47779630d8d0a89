#pragma once

#include <atomic>
#include <mutex>

#include "parallel/helpers.hpp"

namespace inarow {

/// Young Brothers Wait: a position's first move is searched alone, since it often makes the others
/// needless, and then the others side by side until one of them cuts the rest off.
///
/// `cuts_off(counter, move, place)` searches one of `moves`. Returns the place, from 1, of a move
/// that cuts off, or 0 if none does. Throws Cancelled if the counter's scope is cancelled before
/// the end.
template <class Stats>
int young_brothers_wait(auto& moves, int threads, Stats& stats, const auto& cuts_off,
                        bool waits = true) {
  stats.job().check();
  int taken = 0;
  if (waits && cuts_off(stats, moves.take_best(), ++taken)) return 1;

  Scope brothers(stats.scope());
  std::mutex mutex;
  std::atomic<int> cut_off = 0;
  stats.pause();
  run_with_helpers(std::min(threads, moves.size()) - 1, brothers, [&] {
    for (std::unique_lock lock(mutex); !moves.empty() && !brothers.is_cancelled(); lock.lock()) {
      const int move = moves.take_best();
      const int place = ++taken;
      lock.unlock();
      Stats own(stats.job(), &brothers);
      if (!cuts_off(own, move, place)) continue;
      cut_off = place;
      brothers.cancel();
    }
  });
  stats.resume(brothers);
  // Moves that were dropped for the sake of an ancestor have refuted nothing.
  if (cut_off == 0 && brothers.is_cancelled()) throw Cancelled();
  return cut_off;
}

}  // namespace inarow
