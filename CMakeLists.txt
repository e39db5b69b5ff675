cmake_minimum_required(VERSION 3.22)
project(WebCL VERSION 0.1.0 LANGUAGES C CXX)

include(GNUInstallDirs)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

if(PROJECT_IS_TOP_LEVEL)
  find_package(GTest QUIET)
endif()
option(WEBCL_BUILD_TESTS "Build the tests and the benchmark" ${GTest_FOUND})
option(WEBCL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# The bindings are templates, on which -O3 spends build time and gains nothing.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A launch makes dozens of calls into V8, and -fno-plt takes a jump out of each.
add_compile_options(-Wall -Wextra -Wshadow -fno-plt)
if(WEBCL_SANITIZE)
  # V8 is built without RTTI, which the vptr check needs.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

find_package(Threads REQUIRED)
find_package(V8 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
include(Layer)

add_subdirectory(src/base)
add_subdirectory(src/kernel)
add_subdirectory(src/compute)
add_subdirectory(src/graphics)
add_subdirectory(src/blas)
add_subdirectory(src/mpi)
add_subdirectory(bindings/glue)
add_subdirectory(bindings/webcl)
add_subdirectory(bindings/web)
add_subdirectory(js)
add_subdirectory(src/host)
add_subdirectory(src/cli)
include(Install)

if(WEBCL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
