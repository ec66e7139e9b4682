find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(scenes)
add_subdirectory(view)

# What the subcommands share.
add_library(tusk_tools STATIC
  command.cc
  geojson_writer.cc
  json_line.cc
  map_arguments.cc
  map_picture.cc
  named_features.cc
  numbers.cc
  query_file.cc
  script_line.cc
  script_player.cc
  summary.cc
  svg.cc
)
tusk_configure_target(tusk_tools)
target_link_libraries(tusk_tools PUBLIC tusk::io tusk_scenes PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Parsing options takes no time, and optimising the parser takes a long one.
  set_source_files_properties(command.cc PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()

add_executable(tusk_command
  config.cc
  generate.cc
  generate_stars.cc
  main.cc
  named_trips.cc
  replay.cc
  rooms.cc
  route.cc
  view.cc
  star_picture.cc
  stars.cc
)
tusk_configure_target(tusk_command)
set_target_properties(tusk_command PROPERTIES OUTPUT_NAME tusk)
set_source_files_properties(main.cc PROPERTIES COMPILE_DEFINITIONS TUSK_VERSION="${PROJECT_VERSION}")
target_link_libraries(tusk_command PRIVATE tusk_tools tusk_view)

add_executable(tusk_demo demo.cc)
tusk_configure_target(tusk_demo)
target_link_libraries(tusk_demo PRIVATE tusk_tools)
