#include <inarow/inarow.hpp>
#include <iostream>

int main() {
  inarow::Board board(inarow::Rules::connect4());
  for (const int column : {0, 3, 0, 2, 0, 0, 1}) board.play(*board.drop(column));
  std::cout << inarow::Solver(board.rules()).solve(board).bounds.lower.value << '\n';
}
