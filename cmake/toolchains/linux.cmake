# The host, with its own compiler but none of its libraries.
include(${CMAKE_CURRENT_LIST_DIR}/prefix-only.cmake)
