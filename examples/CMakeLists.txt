add_executable(tictactoe-example tictactoe.cpp)
target_compile_features(tictactoe-example PRIVATE cxx_std_20)
target_link_libraries(tictactoe-example PRIVATE TBB::tbb)

# It checks its own scores, and the count of nodes is the published one.
add_test(NAME Example.tictactoe COMMAND tictactoe-example)
set_tests_properties(Example.tictactoe PROPERTIES LABELS quick
  PASS_REGULAR_EXPRESSION "minimax +0 +549946.*agree on all 5478 positions")
