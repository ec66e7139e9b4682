# WebAssembly with SIMD and no threads, by the Emscripten on the PATH. Programs run under Node.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# Exceptions that go through JavaScript would slow every call that has a destructor behind it.
set(CMAKE_C_FLAGS_INIT "-msimd128 -mnontrapping-fptoint -fwasm-exceptions")
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -DBOOST_NO_CXX98_FUNCTION_BASE")
# With the stack first in memory, an overflow traps and spoils nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sWASM_BIGINT -sSTACK_SIZE=1MB -Wl,--stack-first")
