# Distributions ship cpp-httplib compiled, with a pkg-config file that gives its build's macros.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
endif()

find_file(TUSK_THREE_JS three.module.js PATHS /usr/share/javascript/three NO_CMAKE_FIND_ROOT_PATH
          DOC "three.js as a module, for the viewer's 3D view")
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
file(GLOB_RECURSE page_names CONFIGURE_DEPENDS RELATIVE ${page} page/*.html page/*.css page/*.js
     page/*.svg)
list(TRANSFORM page_names PREPEND ${page}/ OUTPUT_VARIABLE page_files)
if(TUSK_THREE_JS)
  list(APPEND page_names draw/three.js)
  list(APPEND page_files ${TUSK_THREE_JS})
else()
  message(STATUS "No three.js (TUSK_THREE_JS): tusk view will show 3D levels only from above")
endif()
add_custom_command(
  OUTPUT page_files.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_files.cc "-DNAMES=${page_names}" "-DFILES=${page_files}" -P
          ${CMAKE_CURRENT_SOURCE_DIR}/server/embed_page.cmake
  DEPENDS server/embed_page.cmake ${page_files}
  VERBATIM)

add_library(tusk_view STATIC page_files.cc)
tusk_configure_target(tusk_view . server)
target_link_libraries(tusk_view PUBLIC tusk_tools
                      PRIVATE absl::flat_hash_map absl::inlined_vector
                              $<IF:$<TARGET_EXISTS:httplib::httplib>,httplib::httplib,PkgConfig::httplib>)
