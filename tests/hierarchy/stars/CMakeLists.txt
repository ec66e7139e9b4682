tusk_add_tests(journey_tests journey_test.cc LIBRARIES tusk_oracle absl::flat_hash_map)
