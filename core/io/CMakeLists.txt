find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
set(zstd_library zstd::libzstd_static)
if(TARGET zstd::libzstd_shared)
  set(zstd_library zstd::libzstd_shared)
endif()

add_library(tusk_io STATIC
  bad_input.cc
  build_world.cc
  csv_rows.cc
  csv_table.cc
  degrees.cc
  extent.cc
  geojson.cc
  json_tree.cc
  map_limits.cc
  mapped_file.cc
  moving_ai.cc
  projection.cc
  read_map.cc
  roles.cc
  room_files.cc
  star_files.cc
  tiled/cell_count.cc
  tiled/document.cc
  tiled/layers.cc
  tiled/loader.cc
  tiled/names.cc
  tiled/shapes.cc
  tiled/tile_data.cc
  tiled/tiled_map.cc
  tree.cc
  whole_file.cc
  wkt.cc
  words.cc
  xml_tree.cc
)
add_library(tusk::io ALIAS tusk_io)
tusk_configure_target(tusk_io)
target_include_directories(tusk_io PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tusk_io PUBLIC tusk::tusk
                              PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> absl::strings
                                      $<BUILD_INTERFACE:Boost::headers> absl::flat_hash_map
                                      pugixml::pugixml ZLIB::ZLIB ${zstd_library})
