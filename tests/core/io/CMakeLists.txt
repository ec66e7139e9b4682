tusk_add_tests(io_tests
  formats_test.cc
  tiled_test.cc
  LIBRARIES tusk::io GTest::gmock
)
