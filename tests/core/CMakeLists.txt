tusk_add_tests(core_tests
  grid_test.cc
  rules_test.cc
  text_file_test.cc
)
