cmake_minimum_required(VERSION 3.22)
project(tusk VERSION 0.1.0 DESCRIPTION "Pathfinding for games, with nothing to bake" LANGUAGES CXX)

option(TUSK_BUILD_IO "Build tusk::io, the readers of map files" ON)
option(TUSK_BUILD_TOOLS "Build the tusk command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(TUSK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TUSK_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TUSK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(hwy REQUIRED)

# Each folder adds its own sources and public headers to this one library.
add_library(tusk STATIC)
add_library(tusk::tusk ALIAS tusk)
tusk_configure_target(tusk)
target_link_libraries(tusk PRIVATE Threads::Threads absl::flat_hash_map absl::flat_hash_set
                                   absl::inlined_vector absl::strings hwy::hwy)

add_subdirectory(core)
add_subdirectory(hierarchy)
add_subdirectory(worker)

if(TUSK_BUILD_IO)
  add_subdirectory(core/io)
endif()
if(TUSK_BUILD_TOOLS)
  add_subdirectory(tools)
endif()

if(TUSK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TUSK_BUILD_BENCH AND EXISTS ${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt)
  add_subdirectory(bench)
endif()
