tusk_add_tests(hierarchy_tests
  islands_test.cc
  levels_test.cc
  survey_test.cc
  LIBRARIES tusk_oracle absl::flat_hash_map
)
