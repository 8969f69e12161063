cmake_minimum_required(VERSION 3.22)
project(hullsvm VERSION 0.2.0 DESCRIPTION "Support vector machines by geometry" LANGUAGES CXX)

option(HULLSVM_BUILD_TESTS "Build the tests and the demos" ${PROJECT_IS_TOP_LEVEL})
option(HULLSVM_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(HULLSVM_BUILD_PYTHON "Build the Python package's extension" OFF)
option(HULLSVM_BUILD_FUZZERS "Build the fuzzers, which need Clang" OFF)
option(HULLSVM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(HULLSVM_INSTALL "Install the library and the program" ${PROJECT_IS_TOP_LEVEL})
option(HULLSVM_WARNINGS_AS_ERRORS "Stop at compiler warnings" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(EMSCRIPTEN)
  add_subdirectory(demos/playground)
  return()
endif()

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR "${PROJECT_SOURCE_DIR}/demos/data")
if(SKBUILD AND DEFINED ENV{CONDA_PREFIX}) # Else the system's headers could meet conda's libraries.
  list(PREPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
endif()
include(GNUInstallDirs)
include(cmake/linked_libraries.cmake)
find_package(CGAL REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

add_compile_options(-Wall -Wextra -Wno-psabi $<$<BOOL:${HULLSVM_WARNINGS_AS_ERRORS}>:-Werror>)

# Unoptimised, the vector code is far too slow, and GCC 12 cannot compile it.
add_compile_options("$<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 reports overlapping copies inside std::string.
endif()

if(HULLSVM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(HULLSVM_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

# Parsing these is much of the work of compiling a file.
set(common_headers <algorithm> <filesystem> <functional> <map> <optional> <span> <variant>
                   <boost/multiprecision/gmp.hpp> <fmt/format.h>)

add_subdirectory(src)
if(HULLSVM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(demos)
endif()
if(HULLSVM_BUILD_BENCHMARKS)
  add_subdirectory(tests/benchmarks)
endif()
if(HULLSVM_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
if(HULLSVM_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(HULLSVM_INSTALL)
  include(cmake/install.cmake)
endif()
