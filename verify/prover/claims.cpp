#include "verify/prover/claims.hpp"

#include "formats/notation.hpp"

namespace inarow {

proof::Game checker_game(const Rules& rules) {
  return {rules.width,   rules.height, rules.depth, rules.k,
          rules.gravity, rules.misere, rules.exact};
}

Board board_of(const proof::Claim& claim) {
  const auto& [width, height, depth, k, gravity, misere, exact] = claim.game;
  const Rules rules{width, height, depth, k, gravity, misere, exact};
  return Notation{rules, false, claim.to_move == 'x' ? Stone::x : Stone::o}.parse(claim.board);
}

}  // namespace inarow
