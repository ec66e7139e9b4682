add_library(tusk_c SHARED)
add_library(tusk::c ALIAS tusk_c)
# For platforms that load no libraries, and for tools/platforms/c_library.sh.
add_library(tusk_c_static STATIC EXCLUDE_FROM_ALL)
add_library(tusk::c_static ALIAS tusk_c_static)
target_compile_definitions(tusk_c_static PUBLIC TUSK_C_STATIC)

foreach(target tusk_c tusk_c_static)
  tusk_configure_target(${target} .)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/worker/include>)
  target_compile_definitions(${target} PRIVATE TUSK_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${target} PRIVATE tusk::tusk absl::strings $<BUILD_INTERFACE:cereal::cereal>)
  foreach(part io level level_io)
    if(TARGET tusk_${part})
      string(TOUPPER TUSK_HAS_${part} has_part)
      target_compile_definitions(${target} PRIVATE ${has_part})
      target_link_libraries(${target} PRIVATE tusk::${part})
    endif()
  endforeach()
endforeach()

# Its users need no C++. SOVERSION stays as it is for as long as old callers keep working.
set_target_properties(tusk_c PROPERTIES
  INTERFACE_COMPILE_FEATURES ""
  DEFINE_SYMBOL TUSK_C_EXPORTS
  CXX_VISIBILITY_PRESET hidden
  VERSION ${PROJECT_VERSION}
  SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Hidden visibility leaves out neither the static libraries' symbols nor the standard library's.
if(APPLE)
  target_link_options(tusk_c PRIVATE "LINKER:-exported_symbol,_tusk_*")
elseif(WIN32)
  set_target_properties(tusk_c PROPERTIES PREFIX "")  # tusk_c.dll, whichever compiler made it.
else()
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(tusk_c PRIVATE "LINKER:--version-script=${exports}")
  set_property(TARGET tusk_c PROPERTY LINK_DEPENDS ${exports})
  # oneTBB's threads outlive the last service, and crash if a host such as Mono unloads their code.
  target_link_options(tusk_c PRIVATE "LINKER:-z,nodelete")
endif()
