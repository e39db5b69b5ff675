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
