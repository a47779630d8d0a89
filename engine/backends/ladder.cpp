#include "engine/backends/ladder.hpp"

#include "core/games/tictactoe/tictactoe.hpp"

namespace inarow {

std::span<const AlgorithmInfo> algorithms() {
  static const std::vector<AlgorithmInfo> all = [] {
    std::vector<AlgorithmInfo> infos;
    infos.reserve(kRungs<TicTacToe, NodeCounter>.size());
    for (const auto& rung : kRungs<TicTacToe, NodeCounter>) infos.push_back(rung.info);
    infos.push_back({"best", Root::null_windows, true, "best"});
    infos.push_back({"dfpn", Root::null_windows, true, "dfpn"});
    return infos;
  }();
  return all;
}

}  // namespace inarow
