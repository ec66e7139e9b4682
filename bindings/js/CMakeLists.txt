# The C library as an ES module: tusk.js and tusk.wasm. `pack` makes the npm package of them.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(generators ${PROJECT_SOURCE_DIR}/bindings/generate)
add_custom_command(OUTPUT c_api.ts exports.txt layout.cc
  COMMAND ${Python3_EXECUTABLE} -B ${generators}/typescript.py ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${generators}/typescript.py ${generators}/header.py
          ${PROJECT_SOURCE_DIR}/worker/include/tusk/c_api.h)

# These are a third of the download, and none of a tick's time.
foreach(target tusk_io tusk_level_io)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE -Oz)
  endif()
endforeach()

add_executable(tusk_js layout.cc)
tusk_configure_target(tusk_js)
set_target_properties(tusk_js PROPERTIES OUTPUT_NAME tusk
                                         RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tusk_js PRIVATE tusk_c_static)
# init.ts reads the bytes itself, so the module needs nothing of Node's even when it runs there.
target_link_options(tusk_js PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
  -sINCOMING_MODULE_JS_API=wasmBinary -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/exports.txt
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,FS,PATH,addFunction -sALLOW_TABLE_GROWTH)
