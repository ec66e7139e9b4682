if(NOT TARGET tusk_oracle)
  add_subdirectory(../tests/support support)
endif()

# Recast/Detour has no CMake package.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
add_library(recast INTERFACE)
target_include_directories(recast SYSTEM INTERFACE ${RECAST_INCLUDE_DIR})
foreach(part Recast Detour DetourTileCache DetourCrowd)
  find_library(${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(recast INTERFACE ${${part}_LIBRARY})
endforeach()

# What the benchmarks share.
add_library(tusk_bench_frame STATIC
  benchmark.cc
  boost/room_peer.cc
  boost/star_peer.cc
  chart.cc
  detour/peer.cc
  detour/raster.cc
  detour/recast.cc
  detour/tile_cache.cc
  maps.cc
  meters.cc
  race.cc
  runner.cc
  samples.cc
  table.cc
  trips.cc
)
tusk_configure_target(tusk_bench_frame)
target_link_libraries(tusk_bench_frame PUBLIC tusk_oracle tusk_tools recast)
set_source_files_properties(maps.cc PROPERTIES COMPILE_DEFINITIONS
                                               TUSK_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

# Benchmarks run in this order.
add_executable(tusk_bench
  main.cc
  routes_bench.cc
  changing_bench.cc
  traffic_bench.cc
  parts_bench.cc
  bodies_bench.cc
  load_bench.cc
  pen_bench.cc
  edits_bench.cc
  time_box_bench.cc
  workers_bench.cc
  soak_bench.cc
  ../tests/worker/soak/fairground.cc
  ../tests/worker/soak/soak.cc
  continent_bench.cc
  awkward_bench.cc
  chase_bench.cc
  mob_pen_bench.cc
  crowd_bench.cc
  door_bench.cc
  stars_bench.cc
  rooms_bench.cc
)
tusk_configure_target(tusk_bench)
target_link_libraries(tusk_bench PRIVATE tusk_bench_frame)
set_source_files_properties(main.cc PROPERTIES COMPILE_DEFINITIONS TUSK_VERSION="${PROJECT_VERSION}")
# The stars benchmark times the command itself.
add_dependencies(tusk_bench tusk_command)
set_source_files_properties(stars_bench.cc PROPERTIES COMPILE_DEFINITIONS
                                                      TUSK_COMMAND="$<TARGET_FILE:tusk_command>")
