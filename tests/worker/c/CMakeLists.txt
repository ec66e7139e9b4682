enable_language(C)

function(tusk_add_c_test name target source)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE tusk::c)
  target_compile_definitions(${target} PRIVATE TOWN="${PROJECT_SOURCE_DIR}/examples/town.geojson"
                                               FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)  # Beside a DLL.
  if(CMAKE_C_FLAGS MATCHES -fsanitize)
    # The library then calls on the C++ part of the sanitizers' runtime.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic
                                             $<$<BOOL:${TUSK_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  add_test(NAME ${name} COMMAND ${target})
endfunction()

tusk_add_c_test(c.api c_api_test c_api_test.c)
set(release_1 ${PROJECT_SOURCE_DIR}/tests/fixtures/release-1)
tusk_add_c_test(c.old_source c_old_source_test ${release_1}/c_api_test.c)
tusk_add_c_test(c.old_binary c_old_binary_test old_binary_test.c)
target_include_directories(c_old_binary_test BEFORE PRIVATE ${release_1}/header ${PROJECT_SOURCE_DIR})

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_test(NAME c.exports COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.py
                                  ${CMAKE_NM} $<TARGET_FILE:tusk_c>)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    add_test(NAME c.abi COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_abi.py
                                ${CMAKE_C_COMPILER})
  endif()
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_READELF)
  add_test(NAME c.stays_loaded COMMAND ${CMAKE_READELF} --dynamic $<TARGET_FILE:tusk_c>)
  set_tests_properties(c.stays_loaded PROPERTIES PASS_REGULAR_EXPRESSION NODELETE)
endif()
