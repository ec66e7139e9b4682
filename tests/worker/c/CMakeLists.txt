enable_language(C)

add_executable(c_api_test c_api_test.c)
target_link_libraries(c_api_test PRIVATE tusk::c)
target_compile_definitions(c_api_test PRIVATE TOWN="${PROJECT_SOURCE_DIR}/examples/town.geojson")
set_target_properties(c_api_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(CMAKE_C_FLAGS MATCHES -fsanitize)
  # The library then calls on the C++ part of the sanitizers' runtime.
  set_target_properties(c_api_test PROPERTIES LINKER_LANGUAGE CXX)
endif()
if(NOT MSVC)
  target_compile_options(c_api_test PRIVATE -Wall -Wextra -Wpedantic
                                            $<$<BOOL:${TUSK_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
add_test(NAME c.api COMMAND c_api_test)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_test(NAME c.exports COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.py
                                  ${CMAKE_NM} $<TARGET_FILE:tusk_c>)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    add_test(NAME c.abi COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_abi.py
                                ${CMAKE_C_COMPILER})
  endif()
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_READELF)
  add_test(NAME c.stays_loaded COMMAND ${CMAKE_READELF} --dynamic $<TARGET_FILE:tusk_c>)
  set_tests_properties(c.stays_loaded PROPERTIES PASS_REGULAR_EXPRESSION NODELETE)
endif()
