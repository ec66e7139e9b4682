# Slow, obvious geometry to check tusk against. The benchmarks use it too.
add_library(tusk_oracle STATIC
  plane.cc
  roadmap.cc
  skies.cc
  solids.cc
  terrain.cc
)
tusk_configure_target(tusk_oracle)
target_link_libraries(tusk_oracle PUBLIC tusk_scenes)

if(TUSK_BUILD_TESTS)
  tusk_add_tests(oracle_tests oracle_test.cc LIBRARIES tusk_oracle)
endif()
