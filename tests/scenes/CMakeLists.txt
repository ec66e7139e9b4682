tusk_add_tests(scenes_tests scenes_test.cc LIBRARIES tusk_oracle tusk_tools)
