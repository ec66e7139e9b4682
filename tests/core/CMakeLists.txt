tusk_add_tests(core_tests
  rules_test.cc
)
