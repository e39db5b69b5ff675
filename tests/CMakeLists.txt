find_package(GTest REQUIRED)
find_package(OpenCL REQUIRED)
include(GoogleTest)

set(environment WEBCL_HOST=$<TARGET_FILE:webcl-host> WEBCL_BUILD_DIR=${PROJECT_BINARY_DIR})
if(WEBCL_SANITIZE)
  # For the applications that tests build against the library.
  list(APPEND environment LDFLAGS=-fsanitize=address,undefined)
endif()

# webcl_unit_tests(NAME SOURCES file... USES target...)
function(webcl_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;USES")
  list(TRANSFORM tests_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/tests/unit/)
  add_executable(${name} ${tests_SOURCES})
  target_link_libraries(${name} PRIVATE GTest::gtest_main ${tests_USES})
  # Optimizing tests doubles the time that they take to compile.
  target_compile_options(${name} PRIVATE -O0)
  add_dependencies(${name} webcl_companions)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

webcl_unit_tests(
  model-tests
  SOURCES base_test.cpp fake_driver.cpp model_test.cpp rules_test.cpp scheduling_test.cpp
  USES webcl_compute)
webcl_unit_tests(glue-tests SOURCES glue_test.cpp USES webcl_engine webcl_webcl)
webcl_unit_tests(host-tests SOURCES host_test.cpp USES webcl)
target_include_directories(host-tests PRIVATE ${WEBCL_HOST_HEADERS})

add_test(NAME conformance COMMAND webcl-host test ${CMAKE_CURRENT_SOURCE_DIR}/conformance)
# PoCL makes one device for each name, which the tests of several devices need.
set_tests_properties(conformance PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread" PROCESSORS 2)

file(GLOB command_line_tests CONFIGURE_DEPENDS cli/*.test.mjs)
foreach(file IN LISTS command_line_tests)
  cmake_path(GET file STEM name)
  add_test(NAME cli.${name} COMMAND ${NODE_PROGRAM} ${file})
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp bench/*.c)
add_executable(webcl-bench ${bench_sources})
target_include_directories(webcl-bench PRIVATE ${WEBCL_HOST_HEADERS})
target_compile_definitions(webcl-bench PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(webcl-bench PRIVATE webcl OpenCL::OpenCL V8::V8)
add_dependencies(webcl-bench webcl-host)

# A folder with needs of its own says so itself.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(file IN LISTS folders)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
