tusk_add_tests(cache_tests
  backoff_test.cc
  LIBRARIES absl::flat_hash_map
)
