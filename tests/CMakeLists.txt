find_package(GTest REQUIRED)
include(GoogleTest)

# One program a folder: tusk_add_tests(NAME SOURCES... [LIBRARIES ...]).
function(tusk_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  tusk_configure_target(${name})
  target_link_libraries(${name} PRIVATE tusk::tusk GTest::gtest_main ${arg_LIBRARIES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(support)
add_subdirectory(core)
if(TUSK_BUILD_BENCH)
  add_subdirectory(bench)
endif()
add_subdirectory(cache)
add_subdirectory(worker)
