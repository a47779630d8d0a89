add_library(inarow_parallel batch.cpp machine.cpp stack.cpp tasks.cpp thread.cpp workers.cpp)
target_link_libraries(inarow_parallel PUBLIC inarow_core TBB::tbb Threads::Threads)
compile_together(16 inarow_parallel)
