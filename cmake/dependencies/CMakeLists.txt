# Builds tusk's dependencies for a toolchain that has no packages of them, as static,
# position-independent libraries. tools/platforms/common.sh gets the sources and runs this.
#
#   LIBRARIES             which of the names below to build
#   SOURCES               holds a folder of each name that is compiled
#   BOOST_HEADERS         holds boost/, if the host's own will not do
#   CMAKE_INSTALL_PREFIX  where they go, each with its licence in share/licenses
cmake_minimum_required(VERSION 3.22)
project(tusk_dependencies LANGUAGES C CXX)
include(ExternalProject)

set(prefix ${CMAKE_INSTALL_PREFIX})
set(licences ${prefix}/share/licenses)
set(BOOST_HEADERS /usr/include CACHE PATH "The folder that holds boost/")
file(MAKE_DIRECTORY ${prefix}/include ${licences})

# Recast's arithmetic decides results, so it must round as tusk's own does.
set(flags "-O2 -DNDEBUG -w -ffp-contract=off -ffunction-sections -fdata-sections")
set(shared_arguments
    --no-warn-unused-cli -Wno-dev -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}
    -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_PREFIX_PATH=${prefix}
    -DCMAKE_FIND_ROOT_PATH=${prefix} -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17
    -DCMAKE_C_FLAGS_RELEASE=${flags} -DCMAKE_CXX_FLAGS_RELEASE=${flags}
    -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5)

# compiled(NAME LICENCE_FILE [ExternalProject_Add's arguments]...)
function(compiled name licence)
  if(name IN_LIST LIBRARIES)
    configure_file(${SOURCES}/${name}/${licence} ${licences}/${name} COPYONLY)
    ExternalProject_Add(${name} SOURCE_DIR ${SOURCES}/${name} CMAKE_ARGS ${shared_arguments} ${ARGN}
                        USES_TERMINAL_BUILD ON LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON
                        LOG_OUTPUT_ON_FAILURE ON)
  endif()
endfunction()

# headers(NAME DEBIAN_PACKAGE CMAKE_PACKAGE TARGET PATH) takes a library that is only headers from
# the host. The link keeps the host's other headers out of the compiler's sight.
function(headers name debian_package package target path)
  if(name IN_LIST LIBRARIES)
    cmake_path(GET path FILENAME entry)
    file(CREATE_LINK ${path} ${prefix}/include/${entry} SYMBOLIC)
    if(debian_package)
      configure_file(/usr/share/doc/${debian_package}/copyright ${licences}/${name} COPYONLY)
    endif()
    configure_file(headers-config.cmake.in ${prefix}/lib/cmake/${package}/${package}Config.cmake @ONLY)
  endif()
endfunction()

# The library. Boost's licence asks for no notice beside machine code.
headers(boost "" Boost Boost::headers ${BOOST_HEADERS}/boost)
headers(cereal libcereal-dev cereal cereal::cereal /usr/include/cereal)
headers(tomlplusplus libtomlplusplus-dev tomlplusplus tomlplusplus::tomlplusplus /usr/include/toml++)
compiled(abseil LICENSE -DABSL_PROPAGATE_CXX_STD=ON)
compiled(highway LICENSE -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF)
compiled(recast License.txt -DRECASTNAVIGATION_DEMO=OFF -DRECASTNAVIGATION_TESTS=OFF
         BUILD_COMMAND ${CMAKE_COMMAND} --build . --target Recast
         INSTALL_COMMAND ${CMAKE_COMMAND} --install Recast)
compiled(tbb LICENSE.txt -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF
         -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)

# The readers.
headers(json nlohmann-json3-dev nlohmann_json nlohmann_json::nlohmann_json /usr/include/nlohmann)
headers(tinygltf libtinygltf-dev TinyGLTF TinyGLTF::TinyGLTF /usr/include/tiny_gltf.h)
headers(tinyobj libtinyobjloader-dev tinyobjloader tinyobjloader::tinyobjloader
        /usr/include/tiny_obj_loader.h)
compiled(pugixml LICENSE.md)
compiled(yaml LICENSE -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF
         -DYAML_CPP_BUILD_CONTRIB=OFF -DYAML_BUILD_SHARED_LIBS=OFF)
compiled(zstd LICENSE -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_LEGACY_SUPPORT=OFF
         -DZSTD_MULTITHREAD_SUPPORT=OFF SOURCE_SUBDIR build/cmake)

# zlib's own CMake file writes into its sources, and always makes a shared library too.
if(zlib IN_LIST LIBRARIES)
  configure_file(${SOURCES}/zlib/LICENSE ${licences}/zlib COPYONLY)
  file(COPY ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h DESTINATION ${prefix}/include)
  file(GLOB zlib_sources ${SOURCES}/zlib/*.c)
  add_library(zlib STATIC ${zlib_sources})
  separate_arguments(flags)
  target_compile_options(zlib PRIVATE ${flags} -DHAVE_UNISTD_H)
  set_target_properties(zlib PROPERTIES OUTPUT_NAME z POSITION_INDEPENDENT_CODE ON
                                        ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
endif()
compiled(png LICENSE -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF
         -DPNG_HARDWARE_OPTIMIZATIONS=OFF DEPENDS zlib)

# The command and the tests.
headers(cli11 libcli11-dev CLI11 CLI11::CLI11 /usr/include/CLI)
compiled(httplib LICENSE -DHTTPLIB_USE_OPENSSL_IF_AVAILABLE=OFF -DHTTPLIB_USE_ZLIB_IF_AVAILABLE=OFF
         -DHTTPLIB_USE_BROTLI_IF_AVAILABLE=OFF -DHTTPLIB_COMPILE=OFF)
compiled(gtest LICENSE)
