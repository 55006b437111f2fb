cmake_minimum_required(VERSION 3.20)
project(tracker C)

find_package(Loopless REQUIRED)
loopless_add_library(filter src/filter.mx)
loopless_add_library(simulator src/simulator.mx)

add_executable(converges test/converges.c)
target_link_libraries(converges filter simulator)

enable_testing()
add_test(NAME converges COMMAND converges)
