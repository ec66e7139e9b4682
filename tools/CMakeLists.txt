find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(tusk_scenes STATIC)
tusk_configure_target(tusk_scenes scenes)
target_link_libraries(tusk_scenes PUBLIC tusk::io tusk::level)

# What the subcommands share.
add_library(tusk_tools STATIC)
tusk_configure_target(tusk_tools common draw script)
target_link_libraries(tusk_tools PUBLIC tusk::io tusk::level_io tusk_scenes
                                 PRIVATE absl::strings CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Parsing options takes no time, and optimising the parser takes a long one.
  set_source_files_properties(common/command.cc PROPERTIES COMPILE_OPTIONS -O0
                                                           SKIP_PRECOMPILE_HEADERS ON)
endif()

add_subdirectory(view)

add_executable(tusk_command)
tusk_configure_target(tusk_command cli)
set_target_properties(tusk_command PROPERTIES OUTPUT_NAME tusk)
target_compile_definitions(tusk_command PRIVATE TUSK_VERSION="${PROJECT_VERSION}")
target_link_libraries(tusk_command PRIVATE tusk_tools tusk_view)
set_source_files_properties(cli/windows_console.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(tusk_demo cli/demo/demo.cc)
tusk_configure_target(tusk_demo)
target_link_libraries(tusk_demo PRIVATE tusk_tools)

if(MSVC)
  set(manifest cli/tusk.manifest)
elseif(WIN32)
  enable_language(RC)
  set(manifest cli/tusk.rc)
endif()
target_sources(tusk_command PRIVATE ${manifest})
target_sources(tusk_demo PRIVATE ${manifest})

# These draw, parse options and serve pages: optimising them hard would only slow the build.
foreach(target tusk_tools tusk_view tusk_command tusk_demo)
  tusk_optimise_lightly(${target})
endforeach()
