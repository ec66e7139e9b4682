add_library(tusk_fuzz_targets STATIC)
tusk_configure_target(tusk_fuzz_targets targets)
tusk_optimise_lightly(tusk_fuzz_targets)
target_link_libraries(tusk_fuzz_targets PRIVATE tusk_tools tusk::c absl::flat_hash_map)

tusk_add_tests(fuzz_tests LIBRARIES tusk_fuzz_targets)
target_sources(fuzz_tests PRIVATE seeds_test.cc)
target_compile_definitions(fuzz_tests PRIVATE TUSK_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

if(TUSK_BUILD_FUZZER)
  foreach(library tusk tusk_io tusk_level_io tusk_c tusk_tools)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  # Comparisons lead the fuzzer through a parser. In a search they only slow it down.
  target_compile_options(tusk PRIVATE -fno-sanitize-coverage=trace-cmp,stack-depth)

  add_executable(tusk_fuzz main.cc)
  tusk_configure_target(tusk_fuzz)
  target_link_libraries(tusk_fuzz PRIVATE tusk_fuzz_targets -fsanitize=fuzzer)
endif()
