# The host, with the compiler and libraries that tools/platforms/gcc takes from conda-forge.
get_filename_component(conda ${CMAKE_CURRENT_LIST_DIR}/../../build/gcc/conda ABSOLUTE)
set(CMAKE_C_COMPILER ${conda}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${conda}/bin/x86_64-conda-linux-gnu-g++)
list(APPEND CMAKE_FIND_ROOT_PATH ${conda})
list(APPEND CMAKE_PREFIX_PATH ${conda})
set(CMAKE_BUILD_RPATH ${conda}/lib)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${conda}/lib)
include(${CMAKE_CURRENT_LIST_DIR}/prefix-only.cmake)
