# .ci/run picks some of these by name for the sanitizers. ThreadSanitizer skips any named "Tbb".
tusk_add_tests(worker_tests pool config dispatch plane stars rooms crowd crowd/save)
if(TUSK_USE_TBB)
  target_link_libraries(worker_tests PRIVATE TBB::tbb)
else()
  set_source_files_properties(pool/executors_test.cc PROPERTIES COMPILE_DEFINITIONS TUSK_WITHOUT_TBB)
endif()
if(CMAKE_CROSSCOMPILING)  # The tests cannot start a program of the host's.
  set(PROMTOOL NOTFOUND)
endif()
target_compile_definitions(worker_tests PRIVATE TUSK_PROMTOOL="${PROMTOOL}")

if(TUSK_BUILD_C_API)
  add_subdirectory(c)
endif()
