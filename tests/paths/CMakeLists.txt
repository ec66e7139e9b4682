# Whole paths through the public API, judged by the oracles.
tusk_add_tests(paths_tests
  draws.cc
  goal_region.cc
  judge.cc
  trial.cc

  awkward_scenes_test.cc
  awkward_worlds_test.cc
  fan_sweep_test.cc
  live_scenes_test.cc
  property_test.cc
  rules_scenes_test.cc
  sweep_test.cc
  LIBRARIES tusk_oracle tusk_tools
)
