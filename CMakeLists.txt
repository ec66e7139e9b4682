cmake_minimum_required(VERSION 3.22)
project(tusk VERSION 0.1.0 DESCRIPTION "Pathfinding for games, with nothing to bake" LANGUAGES CXX)

include(cmake/Options.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(Boost REQUIRED)
find_package(cereal REQUIRED)
find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)

add_library(tusk STATIC)
add_library(tusk::tusk ALIAS tusk)
tusk_configure_target(tusk
  core/base core/astar core/geometry core/world core/collision core/waypoints core/search
  core/smooth core/floors core/stars core/rooms
  hierarchy/graph hierarchy/landmarks hierarchy/search hierarchy/planner hierarchy/floors hierarchy/stars
  hierarchy/rooms
  cache
  worker/pool worker/config worker/dispatch worker/plane worker/stars worker/rooms worker/crowd
  worker/crowd/avoidance worker/crowd/save)
target_include_directories(tusk PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>
                                       $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/worker/include>)
target_link_libraries(tusk PRIVATE Threads::Threads absl::flat_hash_map absl::flat_hash_set
                                   absl::inlined_vector absl::strings hwy::hwy
                                   tomlplusplus::tomlplusplus $<BUILD_INTERFACE:Boost::headers>
                                   $<BUILD_INTERFACE:cereal::cereal>)
if(TUSK_USE_TBB)
  find_package(TBB REQUIRED)
  target_link_libraries(tusk PRIVATE TBB::tbb)
else()
  set_source_files_properties(worker/pool/executors.cc PROPERTIES COMPILE_DEFINITIONS TUSK_WITHOUT_TBB)
endif()
if(TUSK_PRECOMPILE_HEADERS)
  target_precompile_headers(tusk PRIVATE <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h>
                                         <absl/container/inlined_vector.h> <coroutine> <deque>)
endif()

# Highway includes these into themselves, once for each instruction set.
set_source_files_properties(core/world/filters.cc core/astar/row_kernels.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

if(TUSK_BUILD_IO)
  add_subdirectory(core/io)
endif()
if(TUSK_BUILD_LEVEL)
  add_subdirectory(worker/level)
endif()
if(TUSK_BUILD_LEVEL_IO)
  add_subdirectory(worker/level_io)
endif()
if(TUSK_BUILD_C_API)
  add_subdirectory(worker/c)
  if(EMSCRIPTEN)
    add_subdirectory(bindings/js EXCLUDE_FROM_ALL)
  endif()
endif()
if(TUSK_BUILD_TOOLS)
  add_subdirectory(tools)
  add_subdirectory(examples)
endif()

if(TUSK_BUILD_TESTS OR TUSK_BUILD_BENCH)
  # Slow, obvious geometry to check tusk against, and the soak's simulated game.
  add_library(tusk_oracle STATIC)
  tusk_configure_target(tusk_oracle tests/support tests/support/soak)
  target_link_libraries(tusk_oracle PUBLIC tusk_scenes)
endif()
if(TUSK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TUSK_BUILD_BENCH)
  add_subdirectory(bench)
endif()

# What `tools/dev build` makes, and `cmake --install` needs.
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(tusk_product)
  foreach(target tusk tusk_io tusk_level tusk_level_io tusk_c tusk_command)
    if(TARGET ${target})
      add_dependencies(tusk_product ${target})
    endif()
  endforeach()
endif()
if(TUSK_INSTALL)
  include(cmake/Install.cmake)
endif()
