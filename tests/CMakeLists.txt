find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(PROMTOOL promtool)
include(GoogleTest)
if(EMSCRIPTEN)
  # They read the host's files. At -O1 the link leaves out Binaryen, which would take minutes.
  add_link_options(-sNODERAWFS -sEXIT_RUNTIME -O1)
endif()

# tusk_add_tests(NAME FOLDERS... [LIBRARIES ...]) makes one program of the tests in these folders.
function(tusk_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  add_executable(${name})
  tusk_configure_target(${name} ${arg_UNPARSED_ARGUMENTS})
  tusk_optimise_lightly(${name})
  target_link_libraries(${name} PRIVATE tusk_oracle GTest::gtest_main absl::flat_hash_map
                                        ${arg_LIBRARIES})
  target_compile_definitions(${name} PRIVATE TUSK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

tusk_add_tests(core_tests core/base core/astar core/geometry core/world core/collision core/search
                          core/smooth core/stars)
tusk_add_tests(io_tests core/io LIBRARIES GTest::gmock PNG::PNG)
tusk_add_tests(hierarchy_tests hierarchy/graph hierarchy/landmarks hierarchy/search hierarchy/stars
                               cache)
# Whole paths through the public API, judged by the oracles.
tusk_add_tests(paths_tests paths hierarchy/floors LIBRARIES tusk_tools)
find_package(nlohmann_json REQUIRED)
tusk_add_tests(level_io_tests worker/level_io
               LIBRARIES tusk::level_io absl::strings GTest::gmock nlohmann_json::nlohmann_json)
add_subdirectory(worker)
if(NOT EMSCRIPTEN)  # The command is not built for it.
  add_subdirectory(tools)
endif()
add_subdirectory(packaging)
if(TUSK_BUILD_BENCH)
  tusk_add_tests(bench_tests bench/harness LIBRARIES tusk_bench_harness)
endif()
if(TUSK_BUILD_C_API)
  add_subdirectory(fuzz)
endif()
