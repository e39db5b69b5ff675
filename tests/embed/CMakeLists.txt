webcl_unit_tests(
  embed-tests
  SOURCES ../embed/calls_test.cpp ../embed/resources_test.cpp
  USES webcl OpenCL::OpenCL)
target_include_directories(embed-tests PRIVATE ${WEBCL_HOST_HEADERS})
target_compile_definitions(embed-tests PRIVATE CL_TARGET_OPENCL_VERSION=120)

# Python is not built with the sanitizers, whose runtime has to load first.
if(NOT WEBCL_SANITIZE)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME embed.ctypes COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/c_api_test.py
                                     $<TARGET_FILE:webcl-c>)
  set_tests_properties(embed.ctypes PROPERTIES TIMEOUT 300)
endif()

# For the lint. The test of the packages builds and runs it against an installation.
add_subdirectory(${PROJECT_SOURCE_DIR}/demos/embed demo EXCLUDE_FROM_ALL)

set(examples ${CMAKE_CURRENT_SOURCE_DIR}/examples.mjs)
add_custom_command(
  OUTPUT examples.cpp example.c
  COMMAND ${NODE_PROGRAM} ${examples} write ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${examples} ${PROJECT_SOURCE_DIR}/docs/embedding.md ${PROJECT_SOURCE_DIR}/docs/c-api.md
  VERBATIM)
add_custom_target(embed-example-sources DEPENDS examples.cpp example.c)
add_executable(embed-examples examples.cpp)
target_link_libraries(embed-examples PRIVATE webcl OpenCL::OpenCL)
target_compile_definitions(embed-examples PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(embed-examples PRIVATE -O0)
add_executable(embed-c-example example.c)
target_link_libraries(embed-c-example PRIVATE webcl-c)
target_compile_options(embed-c-example PRIVATE -std=c99 -pedantic-errors)
add_dependencies(embed-examples embed-example-sources)
add_dependencies(embed-c-example embed-example-sources)
add_test(NAME embed.examples COMMAND ${NODE_PROGRAM} ${examples} check $<TARGET_FILE:embed-examples>
                                     $<TARGET_FILE:embed-c-example> ${Python3_EXECUTABLE})
