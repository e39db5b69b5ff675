# Defines WebCL::webcl (the C++ API), WebCL::webcl-c (the C API) and WebCL::webcl-host (the program).
include(${CMAKE_CURRENT_LIST_DIR}/WebCLTargets.cmake)
