# Distributions ship cpp-httplib compiled, with a pkg-config file that gives its build's macros.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
endif()

file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(
  OUTPUT page_files.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_files.cc "-DFILES=${page_files}" -P
          ${CMAKE_CURRENT_SOURCE_DIR}/server/embed_page.cmake
  DEPENDS server/embed_page.cmake ${page_files}
  VERBATIM)

add_library(tusk_view STATIC page_files.cc)
tusk_configure_target(tusk_view . server)
target_link_libraries(tusk_view PUBLIC tusk_tools
                      PRIVATE absl::flat_hash_map absl::inlined_vector
                              $<IF:$<TARGET_EXISTS:httplib::httplib>,httplib::httplib,PkgConfig::httplib>)
