tusk_add_tests(core_tests
  astar_test.cc
  grid_test.cc
  row_astar_test.cc
  rules_test.cc
  step_sieve_test.cc
  text_file_test.cc
  tree_edit_test.cc
  walk_queries_test.cc
  LIBRARIES tusk_oracle
)
