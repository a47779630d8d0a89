#include <inarow/inarow.hpp>
#include <iostream>
#include <string_view>

int main() {
  inarow::Board board(inarow::Rules::connect4());
  for (const char column : std::string_view("37437537213245725443")) {
    board.play(*board.drop(column - '1'));
  }
  std::cout << inarow::Solver(board.rules()).solve(board).bounds.lower.value << '\n';
}
