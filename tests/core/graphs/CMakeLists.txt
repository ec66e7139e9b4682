tusk_add_tests(graph_tests
  graph_files_test.cc
  star_catalog_test.cc
  LIBRARIES tusk_oracle
)
target_compile_definitions(graph_tests PRIVATE TUSK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
