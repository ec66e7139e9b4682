# A game that is not part of tusk. TUSK_FROM says how it gets the library.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(TUSK_FROM STREQUAL "package")
  find_package(tusk 0.1 REQUIRED)
elseif(TUSK_FROM STREQUAL "git")
  include(FetchContent)
  FetchContent_Declare(tusk GIT_REPOSITORY ${TUSK_SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(tusk)
else()
  add_subdirectory(${TUSK_SOURCE} tusk)
endif()

add_executable(game game.cc)
target_link_libraries(game PRIVATE tusk::tusk)

if(TARGET tusk::io)
  add_executable(level level.cc)
  target_link_libraries(level PRIVATE tusk::io)
endif()

if(TARGET tusk::level_io)
  add_executable(storeys storeys.cc)
  target_link_libraries(storeys PRIVATE tusk::level_io)
endif()
