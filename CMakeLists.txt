cmake_minimum_required(VERSION 3.22)
project(destrier VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Exact, parallel tours on chessboards and graphs")

option(DESTRIER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DESTRIER_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DESTRIER_WERROR "Treat warnings as errors" OFF)
option(DESTRIER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_library(destrier_api INTERFACE)
target_include_directories(destrier_api INTERFACE include)
target_compile_features(destrier_api INTERFACE cxx_std_20)
target_link_libraries(destrier_api INTERFACE PkgConfig::GMPXX)

add_library(destrier INTERFACE)
target_link_libraries(destrier INTERFACE destrier_api $<LINK_ONLY:destrier_solve>)
add_library(destrier::destrier ALIAS destrier)

foreach(layer text graph runtime kernels enumerate verify solve formats cli)
  add_subdirectory(${layer})
endforeach()

if(DESTRIER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(DESTRIER_BENCHMARKS)
  add_subdirectory(bench)
endif()
