target_include_directories(tusk PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_sources(tusk PRIVATE
  grid.cc
  outlines.cc
  rules.cc
  status.cc
  text_file.cc
)
