# These run the built programs. Each NAME_test.py is the test tools.NAME.
file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME)
  string(REPLACE "_test.py" "" name ${name})
  add_test(NAME tools.${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(tools.${name} PROPERTIES ENVIRONMENT TUSK=$<TARGET_FILE:tusk_command>)
endforeach()
set_tests_properties(tools.limits PROPERTIES LABELS long)

include(judges.cmake)

tusk_add_tests(tools_tests scenes script LIBRARIES tusk_tools)
