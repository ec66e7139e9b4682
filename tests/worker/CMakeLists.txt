# .ci/run picks some of these by name for the sanitizers. ThreadSanitizer skips any named "Tbb".
tusk_add_tests(worker_tests pool config dispatch plane stars rooms crowd crowd/save LIBRARIES TBB::tbb)
target_compile_definitions(worker_tests PRIVATE TUSK_PROMTOOL="${PROMTOOL}")

if(TUSK_BUILD_C_API)
  add_subdirectory(c)
endif()
