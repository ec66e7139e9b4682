find_path(XLIB_INCLUDE_DIR X11/Xlib.h)
if(WIN32 OR XLIB_INCLUDE_DIR)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.h ${PROJECT_SOURCE_DIR}/worker/*.h)
  list(FILTER headers INCLUDE REGEX "/include/tusk/[a-z_]+.h$")
  list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
  list(JOIN includes "" includes)
  file(CONFIGURE OUTPUT all_public_headers.h CONTENT "${includes}")
  list(TRANSFORM headers REPLACE "/tusk/[a-z_]+.h$" "" OUTPUT_VARIABLE folders)

  # With none of the project's own settings, as a game would compile them.
  add_library(system_headers_test OBJECT system_headers.cc)
  target_compile_features(system_headers_test PRIVATE cxx_std_20)
  target_include_directories(system_headers_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${folders})
endif()
