# tusk_add_example(NAME [MORE_SOURCES...]) builds NAME.cc as NAME_example.
function(tusk_add_example name)
  add_executable(${name}_example ${name}.cc ${ARGN})
  tusk_configure_target(${name}_example)
  target_link_libraries(${name}_example PRIVATE tusk::tusk)
endfunction()

tusk_add_example(first_path)
tusk_add_example(game_loop)
tusk_add_example(metrics)
tusk_add_example(room_route)
tusk_add_example(star_route)
tusk_add_example(zone_server)
