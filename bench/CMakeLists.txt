# Recast/Detour has no CMake package.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
add_library(recast INTERFACE)
target_include_directories(recast SYSTEM INTERFACE ${RECAST_INCLUDE_DIR})
foreach(part Recast Detour DetourTileCache DetourCrowd)
  find_library(${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(recast INTERFACE ${${part}_LIBRARY})
endforeach()

# What the benchmarks share.
add_library(tusk_bench_harness STATIC)
tusk_configure_target(tusk_bench_harness peers harness)
target_link_libraries(tusk_bench_harness PUBLIC tusk_oracle tusk_tools recast)
target_compile_definitions(tusk_bench_harness
                           PRIVATE TUSK_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

add_executable(tusk_bench)
tusk_configure_target(tusk_bench cases)
tusk_optimise_lightly(tusk_bench)
target_link_libraries(tusk_bench PRIVATE tusk_bench_harness)
# The stars benchmark times the command itself.
add_dependencies(tusk_bench tusk_command)
target_compile_definitions(tusk_bench PRIVATE TUSK_VERSION="${PROJECT_VERSION}"
                                              TUSK_COMMAND="$<TARGET_FILE:tusk_command>")
