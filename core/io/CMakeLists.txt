find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
set(zstd_library zstd::libzstd_static)
if(TARGET zstd::libzstd_shared)
  set(zstd_library zstd::libzstd_shared)
endif()

add_library(tusk_io STATIC)
add_library(tusk::io ALIAS tusk_io)
tusk_configure_target(tusk_io . tiled)
target_include_directories(tusk_io PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tusk_io PUBLIC tusk::tusk
                              PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> absl::strings
                                      $<BUILD_INTERFACE:Boost::headers> absl::flat_hash_map
                                      pugixml::pugixml ZLIB::ZLIB ${zstd_library})
