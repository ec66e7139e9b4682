# .ci/run picks some of these by name for the sanitizers. ThreadSanitizer skips any named "Tbb".
tusk_add_tests(worker_tests
  asking_again_test.cc
  avoidance_test.cc
  config_test.cc
  crowd_test.cc
  dispatcher_test.cc
  golden_test.cc
  live_test.cc
  metrics_test.cc
  room_edits_test.cc
  room_service_test.cc
  service_test.cc
  soak/fairground.cc
  soak/soak.cc
  soak_test.cc
  star_service_test.cc
  LIBRARIES tusk_oracle absl::flat_hash_map
)
target_compile_definitions(worker_tests PRIVATE TUSK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_program(PROMTOOL promtool)
set_source_files_properties(metrics_test.cc PROPERTIES COMPILE_DEFINITIONS
                                                       TUSK_PROMTOOL="${PROMTOOL}")
