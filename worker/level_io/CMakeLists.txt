find_package(nlohmann_json REQUIRED)

add_library(tusk_level_io STATIC)
add_library(tusk::level_io ALIAS tusk_level_io)
tusk_configure_target(tusk_level_io .)
target_include_directories(tusk_level_io
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(tusk_level_io SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR}
                                                        ${TINYOBJ_INCLUDE_DIR})
target_link_libraries(tusk_level_io PUBLIC tusk::level
                                    PRIVATE tusk::io absl::flat_hash_map absl::strings
                                            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# The two libraries are compiled in, as Debian's builds bring picture decoders along. They get
# namespaces of their own, since a game may well link other versions.
target_compile_definitions(tusk_level_io PRIVATE
  tinygltf=tusk_tinygltf tinyobj=tusk_tinyobj TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_FS
  TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_source_files_properties(gltf_document.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  # It handles the small JSON part of a file, and optimising that takes a long time.
  set_source_files_properties(gltf_document.cc PROPERTIES COMPILE_OPTIONS -O0
                                                          SKIP_PRECOMPILE_HEADERS ON)
endif()
