find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
set(zstd_library zstd::libzstd_static)
if(TARGET zstd::libzstd_shared)
  set(zstd_library zstd::libzstd_shared)
endif()
set(yaml_library yaml-cpp)  # Its name before 0.8.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_library yaml-cpp::yaml-cpp)
endif()

add_library(tusk_io STATIC)
add_library(tusk::io ALIAS tusk_io)
tusk_configure_target(tusk_io . text maps tiled)
target_include_directories(tusk_io PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tusk_io PUBLIC tusk::tusk
                              PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> absl::strings
                                      $<BUILD_INTERFACE:Boost::headers> absl::flat_hash_map
                                      PNG::PNG pugixml::pugixml ZLIB::ZLIB ${yaml_library}
                                      ${zstd_library})
