# ThreadSanitizer runs these, except those with "Tbb" in their names.
tusk_add_tests(worker_tests
  config_test.cc
  dispatcher_test.cc
  metrics_test.cc
  LIBRARIES tusk_scenes absl::flat_hash_map
)

find_program(PROMTOOL promtool)
set_source_files_properties(metrics_test.cc PROPERTIES COMPILE_DEFINITIONS
                                                       TUSK_PROMTOOL="${PROMTOOL}")
