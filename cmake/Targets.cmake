# tusk_configure_target(TARGET [FOLDER]...) adds the .cc files of each folder, and the settings that
# every target of the project shares. Private headers are included by their path from the root, as
# "core/geometry/vec.h".
function(tusk_configure_target target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TUSK_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY
                                                                ${PROJECT_BINARY_DIR}/bin)
  if(NOT EMSCRIPTEN)  # Games link the libraries into plug-ins.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    if(TUSK_UNITY_BUILD)  # It takes every included source for a header.
      target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
  endif()
  # Fast math, which a game may ask for everywhere, and fused multiply-adds both break lockstep.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /permissive- /Zc:__cplusplus)
    if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
      target_compile_options(${target} PRIVATE /clang:-ffp-contract=off /clang:-fno-fast-math)
    else()
      target_compile_options(${target} PRIVATE /fp:precise /FI${PROJECT_SOURCE_DIR}/cmake/msvc_no_contraction.h)
    endif()
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -ffp-contract=off -fno-fast-math
                                             -fno-math-errno)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN NOGDI _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC spills AVX registers to a stack that Windows aligns to only 16 bytes.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(TUSK_PRECOMPILE_HEADERS)
    foreach(header algorithm array atomic chrono cmath filesystem functional map memory mutex
                   optional span string string_view thread variant vector)
      target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
    endforeach()
  endif()
  if(TUSK_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
  endif()
endfunction()

# For code whose own speed does not matter.
function(tusk_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
    # At this level GCC loses track of which member of a variant is in use.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endfunction()
