# For another platform, each program is stood in for by a script that starts the emulator.
set(tusk_program $<TARGET_FILE:tusk_command>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  get_directory_property(examples DIRECTORY ${PROJECT_SOURCE_DIR}/examples BUILDSYSTEM_TARGETS)
  foreach(target tusk_command tusk_demo ${examples})
    file(GENERATE OUTPUT emulated/$<TARGET_FILE_BASE_NAME:${target}>
         CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:${target}>' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
  set(tusk_program ${CMAKE_CURRENT_BINARY_DIR}/emulated/tusk)
endif()

# These run the built programs. Each NAME_test.py is the test tools.NAME.
# Python is named by its path, since CMake would start a target through the emulator.
file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME)
  string(REPLACE "_test.py" "" name ${name})
  add_test(NAME tools.${name} COMMAND ${Python3_EXECUTABLE} -B ${script})
  set_tests_properties(tools.${name} PROPERTIES ENVIRONMENT
                       "TUSK=${tusk_program};TUSK_SYSTEM=${CMAKE_SYSTEM_NAME}")
endforeach()
set_tests_properties(tools.limits PROPERTIES LABELS long)
set_tests_properties(tools.real_maps PROPERTIES SKIP_RETURN_CODE 77)

include(judges.cmake)

tusk_add_tests(tools_tests scenes script LIBRARIES tusk_tools)
