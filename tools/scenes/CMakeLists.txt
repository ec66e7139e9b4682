add_library(tusk_scenes STATIC
  awkward.cc
  continent.cc
  dungeon.cc
  galaxy.cc
  landscape.cc
  levels.cc
  messy.cc
  outline.cc
  props.cc
  puzzles.cc
  similarity.cc
)
tusk_configure_target(tusk_scenes)
target_link_libraries(tusk_scenes PUBLIC tusk::io)
