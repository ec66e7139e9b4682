# The host, with its own compiler but none of its libraries.
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections")
include(${CMAKE_CURRENT_LIST_DIR}/prefix-only.cmake)
