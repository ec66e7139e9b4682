# The host, with a current Clang and libc++.
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
# The system's shared libc++ may be an older one.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -Qunused-arguments")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static-libstdc++ -Qunused-arguments")
include(${CMAKE_CURRENT_LIST_DIR}/prefix-only.cmake)
