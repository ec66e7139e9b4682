tusk_add_tests(cache_tests
  backoff_test.cc
  shortcut_cache_test.cc
  LIBRARIES absl::flat_hash_map tusk_oracle tusk_scenes
)
